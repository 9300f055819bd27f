find_package(glfw3 3.3 QUIET)
find_package(PkgConfig REQUIRED)
pkg_check_modules(IMGUI QUIET IMPORTED_TARGET imgui>=1.86)
set(font_places PATHS /usr/share/fonts /usr/local/share/fonts PATH_SUFFIXES
    opentype/inter truetype/inter inter rsms-inter-fonts truetype/fork-awesome TTF)
find_file(LUCIVOX_REGULAR_FONT NAMES Inter-Regular.otf Inter-Regular.ttf ${font_places})
find_file(LUCIVOX_BOLD_FONT NAMES Inter-SemiBold.otf Inter-SemiBold.ttf ${font_places})
find_file(LUCIVOX_ICON_FONT forkawesome-webfont.ttf ${font_places})

set(needs glfw3_FOUND IMGUI_FOUND LUCIVOX_GLAD LUCIVOX_REGULAR_FONT LUCIVOX_BOLD_FONT LUCIVOX_ICON_FONT)
set(packages libglfw3-dev libimgui-dev python3-glad fonts-inter fonts-inter fonts-fork-awesome)
set(missing "")
foreach(need package IN ZIP_LISTS needs packages)
    if(NOT ${need})
        list(APPEND missing ${package})
    endif()
endforeach()
if(missing)
    list(REMOVE_DUPLICATES missing)
    list(JOIN missing " " missing)
    message(STATUS "Lucivox: no viewer (it needs these Debian packages or their like: ${missing})")
    return()
endif()
include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)

# What a session is and how it is edited: no window, OpenGL or widgets.
add_library(lucivox-viewer-model STATIC)
lucivox_folder_sources(lucivox-viewer-model model)
target_include_directories(lucivox-viewer-model PUBLIC .)
target_link_libraries(lucivox-viewer-model PUBLIC lucivox::engine PRIVATE nlohmann_json::nlohmann_json)

add_library(lucivox-viewer MODULE viewer.cpp)
lucivox_folder_sources(lucivox-viewer app ui)
target_link_libraries(lucivox-viewer PRIVATE lucivox-viewer-model lucivox::display PkgConfig::IMGUI glfw)
target_compile_definitions(lucivox-viewer PRIVATE GLFW_INCLUDE_NONE)
target_link_options(lucivox-viewer PRIVATE LINKER:--exclude-libs,ALL LINKER:--no-undefined)
set_target_properties(lucivox-viewer PROPERTIES
    PREFIX "" OUTPUT_NAME viewer LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/lucivox)
lucivox_embed(lucivox-viewer regularFont ${LUCIVOX_REGULAR_FONT})
lucivox_embed(lucivox-viewer boldFont ${LUCIVOX_BOLD_FONT})
lucivox_embed(lucivox-viewer iconFont ${LUCIVOX_ICON_FONT})

# Nothing here runs for each pixel, so the time to compile it counts for more than its speed.
foreach(target lucivox-viewer-model lucivox-viewer)
    target_compile_options(${target} PRIVATE -O1)
    set_target_properties(${target} PROPERTIES
        POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden UNITY_BUILD ON)
endforeach()
