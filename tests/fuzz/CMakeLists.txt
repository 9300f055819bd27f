option(LUCIVOX_FUZZ "Build the readers' fuzz target; tests/fuzz/run sets up the sanitizers" OFF)

if(LUCIVOX_FUZZ)
    add_executable(lucivox-fuzz fuzz_reader.cpp)
    target_link_libraries(lucivox-fuzz PRIVATE test-support lucivox::volume)
    target_link_options(lucivox-fuzz PRIVATE -fsanitize=fuzzer)
    # The readers are loaded later, and need the sanitizers' symbols.
    set_target_properties(lucivox-fuzz PROPERTIES ENABLE_EXPORTS ON)
endif()
