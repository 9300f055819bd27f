# Debian's CMake package for GDCM complains at length, and conda-forge has headers only for ITK's copy.
add_library(lucivox-gdcm INTERFACE)
find_path(GDCM_INCLUDE_DIR gdcmImage.h PATH_SUFFIXES gdcm-3.0 gdcm-3.2 ITK-5.4 REQUIRED)
target_include_directories(lucivox-gdcm SYSTEM INTERFACE ${GDCM_INCLUDE_DIR})
foreach(part MSFF DSED Common)
    find_library(GDCM_${part}_LIBRARY NAMES libitkgdcm${part}-5.4.so.1 gdcm${part} NAMES_PER_DIR REQUIRED)
    target_link_libraries(lucivox-gdcm INTERFACE ${GDCM_${part}_LIBRARY})
endforeach()

find_package(Iconv REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
lucivox_add_plugin(dicom dicom.json ${sources} LINK lucivox-gdcm Iconv::Iconv)
