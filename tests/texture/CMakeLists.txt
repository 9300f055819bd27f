lucivox_add_kernels(texture-probe probe.cu FOLDER ${PROJECT_BINARY_DIR}/lib/lucivox/tests)
lucivox_add_tests(texture LINK test-devices NEEDS texture-probe-kernels box-filter)
