find_package(PkgConfig REQUIRED)
lucivox_add_tests(figure LINK lucivox::engine
                  NEEDS dvr-kernels iso-kernels mip-kernels montage-kernels slice-kernels nrrd-format)
