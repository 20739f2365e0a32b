retake_test(retake_replay retake_rts retake_zero_ad nlohmann_json::nlohmann_json pugixml::pugixml)
add_dependencies(replay_test retake-replay faulty-replay)
target_link_libraries(replay_test PRIVATE GIF::GIF)
