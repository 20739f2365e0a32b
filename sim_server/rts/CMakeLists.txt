retake_library(retake_rts PUBLIC retake_game PRIVATE PkgConfig::mozjs Threads::Threads)
if(NOT RETAKE_CORE_ONLY)
  retake_program(retake-game retake_rts retake_sdk)
endif()
