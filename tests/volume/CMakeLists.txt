lucivox_add_tests(volume LINK lucivox::volume)
