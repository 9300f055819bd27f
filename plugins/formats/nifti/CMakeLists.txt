# nifti_clib's own CMake package is broken in Debian 12. conda-forge has only ITK's copy.
find_path(NIFTI_INCLUDE_DIR nifti1_io.h PATH_SUFFIXES nifti ITK-5.4 REQUIRED)
find_library(NIFTI_LIBRARY NAMES niftiio ITKniftiio-5.4 NAMES_PER_DIR REQUIRED)

lucivox_add_plugin(nifti nifti.json nifti.cpp nifti_header.cpp LINK ${NIFTI_LIBRARY})
target_include_directories(nifti-format SYSTEM PRIVATE ${NIFTI_INCLUDE_DIR})
