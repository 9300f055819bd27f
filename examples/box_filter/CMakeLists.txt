lucivox_add_kernels(box_filter box_filter.cu FOLDER ${PROJECT_BINARY_DIR}/lib/lucivox/examples)
add_executable(box-filter main.cpp)
target_link_libraries(box-filter PRIVATE lucivox::texture)
add_dependencies(box-filter box_filter-kernels)
