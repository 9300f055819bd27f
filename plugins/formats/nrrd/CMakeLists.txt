# Teem's own CMake package is broken in Debian 12. conda-forge has only ITK's NrrdIO, a part of Teem.
find_path(TEEM_INCLUDE_DIR NAMES NrrdIO.h teem/nrrd.h PATH_SUFFIXES ITK-5.4 REQUIRED)
find_library(TEEM_LIBRARY NAMES ITKNrrdIO-5.4 teem REQUIRED)
find_package(BZip2 REQUIRED)

lucivox_add_plugin(nrrd nrrd.json nrrd.cpp nrrd_axes.cpp nrrd_header.cpp nrrd_segments.cpp
                   bzip2_stream.cpp LINK ${TEEM_LIBRARY} BZip2::BZip2)
target_include_directories(nrrd-format SYSTEM PRIVATE ${TEEM_INCLUDE_DIR})
