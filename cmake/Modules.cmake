# Builds what Lucivox loads at run time: kernel modules, and render and format plugins.

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(LUCIVOX_INSTRUCTION_SETS baseline avx2 avx512)
else()
    set(LUCIVOX_INSTRUCTION_SETS baseline)
endif()
set(LUCIVOX_FLAGS_baseline "")
set(LUCIVOX_FLAGS_avx2 -march=x86-64-v3)
set(LUCIVOX_FLAGS_avx512 -march=x86-64-v4)
set(LUCIVOX_CPU_KERNEL_FLAGS -O2 -ftree-vectorize -fno-gcse -fno-math-errno -fno-trapping-math -ffp-contract=fast -Wno-psabi)
set(LUCIVOX_CUDA_KERNEL_FLAGS -std=c++20 --use_fast_math --expt-relaxed-constexpr)

# lucivox_add_kernels(NAME SOURCE [FOLDER dir])
# Compiles one source to NAME.fatbin and to NAME.<instruction set>.so, as target NAME-kernels.
# Each instruction set has a library of its own, so the linker cannot mix their inline functions.
function(lucivox_add_kernels name source)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" FOLDER "")
    if(NOT arg_FOLDER)
        set(arg_FOLDER ${LUCIVOX_KERNEL_DIR})
    endif()
    cmake_path(ABSOLUTE_PATH source)
    set_source_files_properties(${source} PROPERTIES LANGUAGE CXX)

    set(fatbin "")
    if(LUCIVOX_HAS_CUDA)
        set(fatbin ${arg_FOLDER}/${name}.fatbin)
        set(depfile ${CMAKE_CURRENT_BINARY_DIR}/${name}.fatbin.d)
        list(TRANSFORM LUCIVOX_CUDA_ARCHITECTURES PREPEND sm_ OUTPUT_VARIABLE codes)
        list(JOIN codes "," codes)
        file(MAKE_DIRECTORY ${arg_FOLDER})
        add_custom_command(
            OUTPUT ${fatbin}
            COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} -fatbin ${LUCIVOX_CUDA_KERNEL_FLAGS}
                    -arch=compute_75 -code=${codes},compute_75 -I${LUCIVOX_INCLUDE_DIR}
                    -MD -MF ${depfile} -x cu ${source} -o ${fatbin}
            DEPENDS ${source} DEPFILE ${depfile} VERBATIM
            COMMENT "Building CUDA kernels ${name}.fatbin")
    endif()
    add_custom_target(${name}-kernels ALL DEPENDS ${fatbin})

    foreach(isa IN LISTS LUCIVOX_INSTRUCTION_SETS)
        set(target ${name}-${isa})
        add_library(${target} MODULE ${source})
        target_include_directories(${target} PRIVATE ${LUCIVOX_INCLUDE_DIR})
        target_compile_features(${target} PRIVATE cxx_std_20)
        target_compile_options(${target} PRIVATE ${LUCIVOX_CPU_KERNEL_FLAGS} ${LUCIVOX_FLAGS_${isa}})
        set_target_properties(${target} PROPERTIES
            PREFIX "" OUTPUT_NAME ${name}.${isa} LIBRARY_OUTPUT_DIRECTORY ${arg_FOLDER}
            CXX_VISIBILITY_PRESET hidden UNITY_BUILD OFF)
        add_dependencies(${name}-kernels ${target})
    endforeach()
endfunction()

# lucivox_add_plugin(NAME SOURCE.cu)                               a renderer
# lucivox_add_plugin(NAME NAME.json SOURCE.cpp... [LINK library...])  a reader and its manifest
function(lucivox_add_plugin name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LINK)
    set(manifest ${arg_UNPARSED_ARGUMENTS})
    list(FILTER manifest INCLUDE REGEX "\\.json$")
    if(manifest)
        set(target ${name}-format)
        add_library(${target} MODULE ${arg_UNPARSED_ARGUMENTS})
        target_link_libraries(${target} PRIVATE lucivox::volume ${arg_LINK})
        set_target_properties(${target} PROPERTIES
            PREFIX "" OUTPUT_NAME ${name}.format LIBRARY_OUTPUT_DIRECTORY ${LUCIVOX_PLUGIN_DIR}
            CXX_VISIBILITY_PRESET hidden)
        configure_file(${manifest} ${LUCIVOX_PLUGIN_DIR}/${name}.format.json COPYONLY)
    else()
        set(target ${name}-kernels)
        lucivox_add_kernels(${name} ${arg_UNPARSED_ARGUMENTS} FOLDER ${LUCIVOX_PLUGIN_DIR})
    endif()
    if(TARGET lucivox-app)
        add_dependencies(lucivox-app ${target})
    endif()
endfunction()
