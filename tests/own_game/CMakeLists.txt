add_test(NAME Sdk.BuildsTheExampleFromAnInstalledPrefix
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/sdk_test.sh" "${PROJECT_BINARY_DIR}")
# The libraries of a sanitizer's preset need its flags.
string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
string(REGEX MATCH "-fsanitize=[^ ]+" sanitizers "${CMAKE_CXX_FLAGS_${type}}")
set_tests_properties(Sdk.BuildsTheExampleFromAnInstalledPrefix PROPERTIES
  ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${sanitizers}" LABELS own_game TIMEOUT 600)

foreach(check PassTheKit TowerDefencePlays)
  add_test(NAME PythonGames.${check}
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/python_games_test.sh" ${check} "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  set_tests_properties(PythonGames.${check} PROPERTIES LABELS own_game TIMEOUT 600)
endforeach()
