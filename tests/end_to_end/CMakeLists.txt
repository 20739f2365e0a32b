retake_test(retake_cli gRPC::grpc++ nlohmann_json::nlohmann_json)
add_dependencies(end_to_end_test retake retake-replay retake-server retake-game unruly-game)
target_compile_definitions(end_to_end_test PRIVATE UNRULY_GAME="$<TARGET_FILE:unruly-game>")
