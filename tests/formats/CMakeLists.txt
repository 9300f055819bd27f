find_package(BZip2 REQUIRED)

set(readers metaimage mgh mrc nifti npy nrrd raw vtk)
list(TRANSFORM readers APPEND -format)
lucivox_add_tests(formats LINK test-io-support nlohmann_json::nlohmann_json BZip2::BZip2
                  NEEDS lucivox ${readers})
