retake_library(retake_replay
  PUBLIC retake_game
  PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml Threads::Threads)
retake_program(retake-replay retake_replay retake_rts CLI11::CLI11)
