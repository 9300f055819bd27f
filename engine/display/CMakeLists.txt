find_program(LUCIVOX_GLAD glad)
if(NOT LUCIVOX_GLAD)
    return()
endif()
include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)

set(loader ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
    OUTPUT ${loader}/src/gl.c ${loader}/include/glad/gl.h
    COMMAND ${LUCIVOX_GLAD} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${loader} c
    COMMENT "Generating the OpenGL loader" VERBATIM)
set_source_files_properties(${loader}/src/gl.c PROPERTIES COMPILE_OPTIONS "-O0;-fvisibility=hidden")

lucivox_add_library(display display)
target_sources(lucivox-display PRIVATE ${loader}/src/gl.c)
target_include_directories(lucivox-display SYSTEM PRIVATE ${loader}/include)
target_link_libraries(lucivox-display PUBLIC lucivox::texture glm::glm)
lucivox_embed(lucivox-display presentVertexShader ${PROJECT_SOURCE_DIR}/shaders/present.vert)
lucivox_embed(lucivox-display presentFragmentShader ${PROJECT_SOURCE_DIR}/shaders/present.frag)

if(LUCIVOX_HAS_CUDA)
    target_compile_definitions(lucivox-display PRIVATE LUCIVOX_HAS_CUDA)
    target_link_libraries(lucivox-display PRIVATE CUDA::cudart_static)
    target_link_options(lucivox-display PRIVATE LINKER:--exclude-libs,ALL)
endif()
