retake_library(retake_completion PRIVATE retake_common CLI11::CLI11)
