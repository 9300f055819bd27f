if(NOT TARGET lucivox-viewer)
    return()
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)
lucivox_add_tests(viewer LINK lucivox-viewer-model PkgConfig::SPNG
                  NEEDS lucivox lucivox-viewer dvr-kernels slice-kernels)
set_target_properties(viewer-tests PROPERTIES UNITY_BUILD ON)
