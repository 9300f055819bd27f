pkg_check_modules(ISAL REQUIRED IMPORTED_TARGET libisal)
find_package(Freetype REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/Fonts.cmake)

lucivox_add_library(engine scene plugin render figure)
# For other projects' programs, which also need the plugins built.
add_library(lucivox-whole INTERFACE)
target_link_libraries(lucivox-whole INTERFACE lucivox-engine)
add_dependencies(lucivox-whole lucivox-app)
add_library(lucivox::lucivox ALIAS lucivox-whole)
target_link_libraries(lucivox-engine
    PUBLIC lucivox::volume lucivox::texture
    PRIVATE PkgConfig::ISAL Freetype::Freetype nlohmann_json::nlohmann_json)
target_compile_options(lucivox-engine PRIVATE -fopenmp-simd)

# Plugins that are compiled on demand get the flags that the built-in ones do.
foreach(flags IN ITEMS CPU_KERNEL_FLAGS FLAGS_avx2 FLAGS_avx512)
    list(JOIN LUCIVOX_${flags} " " joined)
    string(TOUPPER ${flags} name)
    set_property(SOURCE ../plugin/compilers.cpp APPEND PROPERTY COMPILE_DEFINITIONS LUCIVOX_${name}="${joined}")
endforeach()

lucivox_add_kernels(preparation preparation.cu)
add_dependencies(lucivox-engine preparation-kernels)
