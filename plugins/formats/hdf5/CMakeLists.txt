pkg_check_modules(HDF5_READER REQUIRED IMPORTED_TARGET hdf5>=1.10.7 pugixml)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
lucivox_add_plugin(hdf5 hdf5.json ${sources}
                   LINK lucivox::filters PkgConfig::HDF5_READER nlohmann_json::nlohmann_json)
