lucivox_add_library(core core)
target_compile_definitions(lucivox-core PRIVATE LUCIVOX_VERSION="${PROJECT_VERSION}")
target_link_libraries(lucivox-core PUBLIC fmt::fmt PRIVATE TBB::tbb ${CMAKE_DL_LIBS})
