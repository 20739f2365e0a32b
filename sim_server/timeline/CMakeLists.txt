retake_library(retake_timeline PUBLIC retake_document PRIVATE absl::cleanup)
