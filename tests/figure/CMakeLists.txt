find_package(PkgConfig REQUIRED)
pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)
lucivox_add_tests(figure LINK lucivox::engine PkgConfig::SPNG
                  NEEDS dvr-kernels mip-kernels slice-kernels nrrd-format)
