retake_library(retake_cli PUBLIC retake_client retake_zero_ad PRIVATE retake_completion CLI11::CLI11 nlohmann_json::nlohmann_json absl::time)
retake_program(retake retake_cli)
