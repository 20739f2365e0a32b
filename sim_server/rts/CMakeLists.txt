retake_library(retake_rts PUBLIC retake_game PRIVATE PkgConfig::mozjs Threads::Threads)
