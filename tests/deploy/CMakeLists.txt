add_test(NAME Installed.CompletesInEveryShell
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/completion_test.sh" "${PROJECT_BINARY_DIR}")
set_tests_properties(Installed.CompletesInEveryShell PROPERTIES LABELS deploy TIMEOUT 600)
