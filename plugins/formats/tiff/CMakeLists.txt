pkg_check_modules(TIFF_READER REQUIRED IMPORTED_TARGET libtiff-4>=4.5 pugixml)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
lucivox_add_plugin(tiff tiff.json ${sources} LINK PkgConfig::TIFF_READER nlohmann_json::nlohmann_json)
