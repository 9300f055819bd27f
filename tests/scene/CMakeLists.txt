lucivox_add_tests(scene LINK lucivox::engine NEEDS nrrd-format)
target_compile_definitions(scene-tests PRIVATE FROZEN_SCENE="${CMAKE_CURRENT_SOURCE_DIR}/version-1.json")
