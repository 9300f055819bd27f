find_package(fmt REQUIRED GLOBAL)
find_package(glm REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(TBB REQUIRED GLOBAL)


# A shared library lucivox::NAME, made of the given folders of engine/.
function(lucivox_add_library name)
    add_library(lucivox-${name} SHARED)
    add_library(lucivox::${name} ALIAS lucivox-${name})
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/engine/)
    lucivox_folder_sources(lucivox-${name} ${ARGN})
    target_compile_features(lucivox-${name} PUBLIC cxx_std_20)
    target_include_directories(lucivox-${name} PUBLIC $<BUILD_INTERFACE:${LUCIVOX_INCLUDE_DIR}>)
    set_target_properties(lucivox-${name} PROPERTIES EXPORT_NAME ${name})
    set_property(GLOBAL APPEND PROPERTY LUCIVOX_LIBRARIES lucivox-${name})
endfunction()

lucivox_add_subdirectories(.)
