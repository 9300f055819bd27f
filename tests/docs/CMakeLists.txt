add_test(NAME Docs.TheirCommandsRun
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run_commands ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/bin)
add_test(NAME Docs.TheReferenceIsCurrent
         COMMAND sh -c "env -u LUCIVOX_PLUGIN_PATH XDG_DATA_HOME=/nowhere \"$1\" reference | diff \"$2\" -"
                 sh $<TARGET_FILE:lucivox> ${PROJECT_SOURCE_DIR}/docs/reference.md)
set_tests_properties(Docs.TheirCommandsRun Docs.TheReferenceIsCurrent PROPERTIES LABELS docs TIMEOUT 600)
