retake_library(retake_benchmarks
  PUBLIC retake_game
  PRIVATE retake_client retake_rpc retake_test_support)
retake_program(retake-bench retake_benchmarks retake_rts)
