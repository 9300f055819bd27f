pkg_check_modules(PNG_DECODER REQUIRED IMPORTED_TARGET spng)
lucivox_add_tests(render LINK test-devices lucivox::engine PkgConfig::PNG_DECODER NEEDS lucivox-app)
set_target_properties(render-tests PROPERTIES UNITY_BUILD ON)
