lucivox_add_tests(cli LINK lucivox::engine nlohmann_json::nlohmann_json NEEDS lucivox-app)
