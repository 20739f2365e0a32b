retake_program(planted-game retake_sdk retake_rts)
target_sources(planted-game PRIVATE forgetful_game.cc snail_game.cc snail_world.cc)
target_compile_options(planted-game PRIVATE -O0)
set_target_properties(planted-game PROPERTIES
  UNITY_BUILD_MODE BATCH RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
