retake_library(retake_client PUBLIC retake_common PRIVATE CLI11::CLI11 retake_proto_services)
