# `cmake --install` gives the build tree's shape, with a config for find_package(lucivox).

include(CMakePackageConfigHelpers)

get_property(libraries GLOBAL PROPERTY LUCIVOX_LIBRARIES)
install(TARGETS ${libraries} EXPORT lucivox LIBRARY DESTINATION lib INCLUDES DESTINATION include)
install(TARGETS lucivox RUNTIME DESTINATION bin)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/lucivox/ DESTINATION lib/lucivox USE_SOURCE_PERMISSIONS
        REGEX "/lucivox/(examples|tests|bench)$" EXCLUDE)
install(DIRECTORY assets/ DESTINATION share/lucivox)
install(DIRECTORY engine/ kernels DESTINATION include/lucivox FILES_MATCHING PATTERN *.hpp
        REGEX "/engine/(cpu|cuda|mpi)$" EXCLUDE)
install(FILES kernels/plugin.hpp DESTINATION include/lucivox)
install(DIRECTORY docs examples DESTINATION share/doc/lucivox)
install(FILES LICENSE README.md CHANGELOG.md DESTINATION share/doc/lucivox)

install(FILES tools/desktop/lucivox.desktop DESTINATION share/applications)
install(FILES tools/desktop/lucivox.png DESTINATION share/icons/hicolor/128x128/apps)

# The program writes these itself, from its flags and its plugins' schemas.
set(reference ${PROJECT_BINARY_DIR}/reference)
install(CODE "file(MAKE_DIRECTORY [[${reference}]])
    execute_process(COMMAND [[$<TARGET_FILE:lucivox>]] reference man OUTPUT_FILE [[${reference}/lucivox.1]])
    execute_process(COMMAND [[$<TARGET_FILE:lucivox>]] reference bash OUTPUT_FILE [[${reference}/lucivox]])")
install(FILES ${reference}/lucivox.1 DESTINATION share/man/man1)
install(FILES ${reference}/lucivox DESTINATION share/bash-completion/completions)

write_basic_package_version_file(lucivox-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT lucivox NAMESPACE lucivox:: FILE lucivox-targets.cmake DESTINATION lib/cmake/lucivox)
install(FILES cmake/lucivox-config.cmake cmake/Cuda.cmake cmake/Modules.cmake
              ${PROJECT_BINARY_DIR}/lucivox-config-version.cmake DESTINATION lib/cmake/lucivox)
