pkg_check_modules(TEST_WRITERS REQUIRED IMPORTED_TARGET libtiff-4 libpng)
find_package(HDF5 REQUIRED COMPONENTS C)

lucivox_add_tests(library-formats LINK test-io-support PkgConfig::TEST_WRITERS HDF5::HDF5 lucivox-gdcm
                  NEEDS lucivox dicom-format hdf5-format tiff-format zarr-format)
target_sources(library-formats-tests PRIVATE ../formats/format_test.cpp)
# GoogleTest's headers are then compiled once.
set_target_properties(library-formats-tests PROPERTIES UNITY_BUILD ON)
