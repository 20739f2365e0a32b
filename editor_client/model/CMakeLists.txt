retake_library(retake_model PUBLIC retake_client retake_zero_ad glm::glm)
