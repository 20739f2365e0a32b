# Needs no store, so retake-replay can make impact reports too.
retake_library(retake_impact PUBLIC retake_game)
