lucivox_add_tests(render LINK test-devices lucivox::engine NEEDS lucivox-app)
set_target_properties(render-tests PROPERTIES UNITY_BUILD ON)
