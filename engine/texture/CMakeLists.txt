lucivox_add_library(texture texture cpu)
target_link_libraries(lucivox-texture PUBLIC lucivox::core)
# The texture model runs once for each sample, and is made of small functions that must be inlined.
target_compile_options(lucivox-texture PRIVATE -fno-semantic-interposition)

lucivox_add_kernels(mipmaps mipmaps.cu)
add_dependencies(lucivox-texture mipmaps-kernels)

if(LUCIVOX_HAS_CUDA)
    lucivox_folder_sources(lucivox-texture ${PROJECT_SOURCE_DIR}/engine/cuda)
    target_compile_definitions(lucivox-texture PRIVATE LUCIVOX_HAS_CUDA)
    target_link_libraries(lucivox-texture PRIVATE CUDA::cudart_static)
    # A program may bring a CUDA runtime of its own, of another version.
    target_link_options(lucivox-texture PRIVATE LINKER:--exclude-libs,ALL)
endif()
