# nifti_clib's own CMake package is broken in Debian 12.
find_path(NIFTI_INCLUDE_DIR nifti2_io.h PATH_SUFFIXES nifti REQUIRED)
find_library(NIFTI_LIBRARY nifti2 REQUIRED)

lucivox_add_plugin(nifti nifti.json nifti.cpp LINK ${NIFTI_LIBRARY})
target_include_directories(nifti-format SYSTEM PRIVATE ${NIFTI_INCLUDE_DIR})
