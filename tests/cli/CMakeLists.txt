pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)
lucivox_add_tests(cli LINK lucivox::engine nlohmann_json::nlohmann_json PkgConfig::SPNG NEEDS lucivox-app)
