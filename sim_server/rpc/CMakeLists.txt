retake_library(retake_rpc
  PUBLIC retake_session
  PRIVATE retake_proto_services gRPC::grpc++_reflection OpenSSL::Crypto)
retake_program(retake-server retake_rpc retake_rts CLI11::CLI11)
