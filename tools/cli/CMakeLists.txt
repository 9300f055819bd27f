find_package(CLI11 REQUIRED)

add_executable(lucivox)
lucivox_folder_sources(lucivox .)
target_link_libraries(lucivox PRIVATE lucivox::engine lucivox::convert CLI11::CLI11 nlohmann_json::nlohmann_json)
# CLI11 is slow to compile and runs once.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(lucivox-app lucivox)
