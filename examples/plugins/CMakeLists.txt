# A project of its own, to build against an installed Lucivox:
#     cmake -S . -B build -DCMAKE_PREFIX_PATH=/where/lucivox/is && cmake --build build
#     LUCIVOX_PLUGIN_PATH=$PWD/build/plugins lucivox plugins
if(TARGET lucivox-app)
    return()
endif()
cmake_minimum_required(VERSION 3.24)
project(my-plugins CXX)
find_package(lucivox REQUIRED)

lucivox_add_plugin(toon toon.cu)
lucivox_add_plugin(text-grid text_grid.json text_grid.cpp)
