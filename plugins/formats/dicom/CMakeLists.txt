# Debian's config reports, at length, each of GDCM's programs that is not installed.
set(CMAKE_MESSAGE_LOG_LEVEL WARNING)
find_package(GDCM REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
lucivox_add_plugin(dicom dicom.json ${sources} LINK gdcmMSFF)
target_include_directories(dicom-format SYSTEM PRIVATE ${GDCM_INCLUDE_DIRS})
