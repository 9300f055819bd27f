find_package(PkgConfig REQUIRED)
lucivox_add_tests(figure LINK lucivox::engine
                  NEEDS dvr-kernels mip-kernels slice-kernels nrrd-format)
