if(NOT TARGET lucivox-viewer)
    return()
endif()
find_package(PkgConfig REQUIRED)
lucivox_add_tests(viewer LINK lucivox-viewer-model
                  NEEDS lucivox lucivox-viewer dvr-kernels slice-kernels)
set_target_properties(viewer-tests PROPERTIES UNITY_BUILD ON)
