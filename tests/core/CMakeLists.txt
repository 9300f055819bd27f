lucivox_add_tests(core)
