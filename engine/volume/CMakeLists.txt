pkg_check_modules(INFLATE REQUIRED IMPORTED_TARGET libdeflate libisal libpng)

lucivox_add_library(volume volume io)
target_link_libraries(lucivox-volume
    PUBLIC lucivox::core glm::glm
    PRIVATE PkgConfig::INFLATE nlohmann_json::nlohmann_json)
# The loops over voxels are left to the vectoriser, which -O2 allows only the simplest of them.
target_compile_options(lucivox-volume PRIVATE -fopenmp-simd -fno-math-errno -fno-trapping-math $<$<CONFIG:Release>:-O3>)
