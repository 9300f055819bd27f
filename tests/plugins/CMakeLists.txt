lucivox_add_tests(plugins LINK test-devices lucivox::engine NEEDS lucivox-app)
target_compile_definitions(plugins-tests PRIVATE LUCIVOX_CMAKE="${CMAKE_COMMAND}")
