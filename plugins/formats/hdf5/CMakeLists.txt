find_package(HDF5 1.10.7 REQUIRED COMPONENTS C )
find_package(pugixml REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
lucivox_add_plugin(hdf5 hdf5.json ${sources}
                   LINK lucivox::filters HDF5::HDF5 pugixml::pugixml nlohmann_json::nlohmann_json)
