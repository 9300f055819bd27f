# Gives the targets lucivox::lucivox, lucivox::volume and lucivox::texture, and the functions
# lucivox_add_plugin and lucivox_add_kernels.

include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(glm)
include(${CMAKE_CURRENT_LIST_DIR}/lucivox-targets.cmake)
if(NOT TARGET lucivox::lucivox)
    add_library(lucivox::lucivox ALIAS lucivox::engine)
endif()

option(LUCIVOX_CUDA "Build plugins for CUDA too, where there is a toolkit" ON)
set(LUCIVOX_PLUGIN_DIR ${CMAKE_BINARY_DIR}/plugins CACHE PATH "Where plugins are built")
set(LUCIVOX_KERNEL_DIR ${CMAKE_BINARY_DIR}/kernels CACHE PATH "Where kernel modules are built")
get_filename_component(LUCIVOX_INCLUDE_DIR ${CMAKE_CURRENT_LIST_DIR}/../../../include ABSOLUTE)
include(${CMAKE_CURRENT_LIST_DIR}/Cuda.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Modules.cmake)
