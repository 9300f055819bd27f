file(GLOB sources CONFIGURE_DEPENDS *.cpp)
lucivox_add_plugin(zarr zarr.json ${sources} LINK lucivox::filters nlohmann_json::nlohmann_json)
set_target_properties(zarr-format PROPERTIES UNITY_BUILD ON)  # the JSON header is compiled once
