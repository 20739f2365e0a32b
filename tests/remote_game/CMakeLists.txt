retake_program(unruly-game retake_sdk retake_rts)
set_target_properties(unruly-game PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")

retake_test(retake_remote_game retake_rts)
target_compile_definitions(remote_game_test PRIVATE UNRULY_GAME="$<TARGET_FILE:unruly-game>")
add_dependencies(remote_game_test unruly-game retake-game retake-replay)
