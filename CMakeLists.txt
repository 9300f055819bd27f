cmake_minimum_required(VERSION 3.24)
project(lucivox VERSION 0.1.0 LANGUAGES C CXX)

option(LUCIVOX_CUDA "Build the CUDA back end where there is a toolkit" ON)
option(LUCIVOX_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(LUCIVOX_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)
add_compile_options(-Wall -Wextra -Wshadow=local -Wno-missing-field-initializers
                    $<$<BOOL:${LUCIVOX_WERROR}>:-Werror>)
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    add_compile_options(-Wno-unknown-warning-option -Wno-unknown-pragmas)
endif()

# The build tree has the shape of an installed copy, so both find their files the same way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH "$ORIGIN/../lib;$ORIGIN/..;$ORIGIN/../..")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
# Unlike the newer tag, this one also finds what a bundled library needs in its turn.
add_link_options(LINKER:--disable-new-dtags)
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(LUCIVOX_INCLUDE_DIR ${PROJECT_BINARY_DIR}/include)
set(LUCIVOX_PLUGIN_DIR ${PROJECT_BINARY_DIR}/lib/lucivox/plugins)
set(LUCIVOX_KERNEL_DIR ${PROJECT_BINARY_DIR}/lib/lucivox/kernels)

find_package(PkgConfig REQUIRED)
include(cmake/BuildTree.cmake)
include(cmake/Cuda.cmake)
include(cmake/Modules.cmake)

# What a user needs to run the command line: no tests, benchmarks or viewer.
add_custom_target(lucivox-app)

add_subdirectory(engine)
lucivox_add_subdirectories(plugins/formats plugins/render tools examples)
include(cmake/Install.cmake)
if(LUCIVOX_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
