find_package(ZLIB REQUIRED)

# Shared with the tests of the readers.
add_library(test-io-support STATIC support/stored_bytes.cpp)
target_link_libraries(test-io-support PUBLIC test-support lucivox::volume PRIVATE ZLIB::ZLIB)

set(folder ${PROJECT_BINARY_DIR}/tests/io/plugins)
foreach(name IN ITEMS outside outdated)
    add_library(${name}-reader MODULE support/outside_reader.cpp)
    target_link_libraries(${name}-reader PRIVATE lucivox::volume)
    set_target_properties(${name}-reader PROPERTIES
        PREFIX "" OUTPUT_NAME ${name}.format LIBRARY_OUTPUT_DIRECTORY ${folder})
endforeach()
target_compile_definitions(outside-reader PRIVATE VERSIONS_BEHIND=0)
target_compile_definitions(outdated-reader PRIVATE VERSIONS_BEHIND=1)

lucivox_add_tests(io LINK test-io-support TBB::tbb NEEDS outside-reader outdated-reader)
target_compile_definitions(io-tests PRIVATE TEST_READER_FOLDER="${folder}")
