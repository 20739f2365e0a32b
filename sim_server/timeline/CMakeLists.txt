retake_library(retake_timeline PUBLIC retake_document retake_impact PRIVATE absl::cleanup)
