# Helpers for this source tree, and the links that give the build tree its include/ and share/.

# Adds every folder with a CMakeLists.txt under the given ones, so a new plugin edits no list.
function(lucivox_add_subdirectories)
    foreach(parent IN LISTS ARGN)
        file(GLOB lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
        foreach(list IN LISTS lists)
            cmake_path(GET list PARENT_PATH folder)
            add_subdirectory(${folder})
        endforeach()
    endforeach()
endfunction()

# Adds the .cpp files of the given folders to a target.
function(lucivox_folder_sources target)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    target_sources(${target} PRIVATE ${sources})
endfunction()

file(MAKE_DIRECTORY ${LUCIVOX_INCLUDE_DIR}/lucivox ${PROJECT_BINARY_DIR}/share)
file(GLOB public CONFIGURE_DEPENDS engine/* kernels)
list(FILTER public EXCLUDE REGEX "CMakeLists.txt$")
foreach(path IN LISTS public)
    cmake_path(GET path FILENAME name)
    file(CREATE_LINK ${path} ${LUCIVOX_INCLUDE_DIR}/lucivox/${name} SYMBOLIC)
endforeach()
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/share/lucivox SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/kernels/plugin.hpp ${LUCIVOX_INCLUDE_DIR}/lucivox/plugin.hpp SYMBOLIC)
