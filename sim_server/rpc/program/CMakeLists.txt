retake_library(retake_server_program
  PUBLIC retake_rpc
  PRIVATE retake_remote_game retake_completion retake_metrics CLI11::CLI11 PkgConfig::libsystemd)
