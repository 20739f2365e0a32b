retake_test(retake_replay retake_rts nlohmann_json::nlohmann_json pugixml::pugixml)
add_dependencies(replay_test retake-replay)
