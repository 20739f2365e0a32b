retake_program(faulty-replay retake_replay retake_rts)
set_target_properties(faulty-replay PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
