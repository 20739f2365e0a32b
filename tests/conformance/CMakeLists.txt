add_subdirectory(planted)

retake_test(nlohmann_json::nlohmann_json)
target_compile_definitions(conformance_test PRIVATE PLANTED_GAME="$<TARGET_FILE:planted-game>")
add_dependencies(conformance_test planted-game retake-game retake-replay)
