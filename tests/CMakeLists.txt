find_package(GTest REQUIRED)
include(GoogleTest)

add_library(test-support STATIC)
lucivox_folder_sources(test-support support)
target_include_directories(test-support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test-support PUBLIC lucivox::core GTest::gmock GTest::gtest_main)
target_compile_options(test-support PUBLIC -O1)

set(timeout 300)
if(LUCIVOX_SANITIZE)
    set(timeout 1800)
endif()

# lucivox_add_tests(NAME [LINK library...] [NEEDS target...])
# Builds the current folder's .cpp files into bin/NAME-tests, under the CTest label NAME.
function(lucivox_add_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK;NEEDS")
    add_executable(${name}-tests)
    lucivox_folder_sources(${name}-tests .)
    target_link_libraries(${name}-tests PRIVATE test-support ${arg_LINK})
    if(arg_NEEDS)
        add_dependencies(${name}-tests ${arg_NEEDS})
    endif()
    gtest_discover_tests(${name}-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         NO_PRETTY_VALUES PROPERTIES LABELS ${name} TIMEOUT ${timeout}
                         ENVIRONMENT LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/leaks.txt
                         ENVIRONMENT_MODIFICATION TSAN_OPTIONS=set:die_after_fork=0:suppressions=${PROJECT_SOURCE_DIR}/tests/races.txt)
endfunction()

lucivox_add_subdirectories(.)
