# Finds nvcc and sets LUCIVOX_HAS_CUDA. GPU code is only ever compiled to fatbins, which the CUDA
# back end loads at run time, so CMake's CUDA language is not needed.

set(LUCIVOX_HAS_CUDA OFF)
if(LUCIVOX_CUDA)
    find_package(CUDAToolkit 12.0 QUIET)
endif()
if(LUCIVOX_CUDA AND CUDAToolkit_FOUND AND CUDAToolkit_NVCC_EXECUTABLE)
    set(LUCIVOX_HAS_CUDA ON)
    set(architectures 75 80 90)
    if(CUDAToolkit_VERSION VERSION_GREATER_EQUAL 12.8)
        list(APPEND architectures 100 120)
    endif()
    set(LUCIVOX_CUDA_ARCHITECTURES "${architectures}" CACHE STRING
        "GPUs to compile for; the driver compiles for any other from sm_75 on")
    message(STATUS "Lucivox: CUDA ${CUDAToolkit_VERSION} and CPU back ends")
else()
    message(STATUS "Lucivox: CPU back end only (the CUDA one needs a toolkit, 12.0 or newer)")
endif()
