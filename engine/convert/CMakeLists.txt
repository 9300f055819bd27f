pkg_check_modules(BLOSC REQUIRED IMPORTED_TARGET blosc)

lucivox_add_library(convert convert)
target_link_libraries(lucivox-convert
    PUBLIC lucivox::volume
    PRIVATE PkgConfig::BLOSC nlohmann_json::nlohmann_json)
