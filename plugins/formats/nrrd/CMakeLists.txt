# Teem's own CMake package is broken in Debian 12.
find_path(TEEM_INCLUDE_DIR teem/nrrd.h REQUIRED)
find_library(TEEM_LIBRARY teem REQUIRED)
find_package(BZip2 REQUIRED)

lucivox_add_plugin(nrrd nrrd.json nrrd.cpp nrrd_axes.cpp nrrd_header.cpp nrrd_segments.cpp
                   bzip2_stream.cpp LINK ${TEEM_LIBRARY} BZip2::BZip2)
target_include_directories(nrrd-format SYSTEM PRIVATE ${TEEM_INCLUDE_DIR})
