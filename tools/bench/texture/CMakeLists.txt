# It compares the library with direct CUDA calls, so it needs the toolkit.
if(LUCIVOX_HAS_CUDA)
    lucivox_add_kernels(texture-bench fetches.cu FOLDER ${PROJECT_BINARY_DIR}/lib/lucivox/bench)
    add_executable(texture-bench main.cpp)
    target_link_libraries(texture-bench PRIVATE lucivox::texture CUDA::cudart_static)
    add_dependencies(texture-bench texture-bench-kernels)
endif()
