if(NOT TARGET lucivox::lucivox)
    cmake_minimum_required(VERSION 3.24)
    project(render-array CXX)
    find_package(lucivox REQUIRED)
endif()

add_executable(render-array main.cpp)
target_link_libraries(render-array PRIVATE lucivox::lucivox)
