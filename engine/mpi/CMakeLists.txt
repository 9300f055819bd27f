# A module, so that only a run under an MPI launcher loads MPI.
find_package(MPI QUIET COMPONENTS C)
if(NOT MPI_C_FOUND)
    message(STATUS "Lucivox: no MPI module (it needs libopenmpi-dev or its like)")
    return()
endif()
add_library(lucivox-mpi MODULE mpi_team.cpp)
target_link_libraries(lucivox-mpi PRIVATE lucivox::core MPI::MPI_C)
target_compile_definitions(lucivox-mpi PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
set_target_properties(lucivox-mpi PROPERTIES
    PREFIX "" OUTPUT_NAME mpi LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/lucivox)
add_dependencies(lucivox-app lucivox-mpi)
