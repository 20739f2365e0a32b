retake_library(retake_benchmarks
  PUBLIC retake_game retake_client retake_test_support
  PRIVATE retake_rts retake_store zstd::libzstd_shared nlohmann_json::nlohmann_json)
retake_program(retake-bench retake_benchmarks retake_rts CLI11::CLI11)
# It only reads options.
target_compile_options(retake-bench PRIVATE -O0)
add_dependencies(retake-bench retake-server retake-replay)
