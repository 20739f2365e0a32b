retake_library(retake_replay PUBLIC retake_game)
retake_program(retake-replay retake_replay retake_rts CLI11::CLI11)
