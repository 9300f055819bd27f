add_executable(lucivox-read-whole read_whole.cpp)
target_link_libraries(lucivox-read-whole PRIVATE lucivox::volume)
