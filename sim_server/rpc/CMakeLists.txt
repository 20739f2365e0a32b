retake_library(retake_rpc
  PUBLIC retake_session
  PRIVATE retake_proto_services gRPC::grpc++_reflection OpenSSL::Crypto)
add_subdirectory(metrics)
add_subdirectory(program)
retake_program(retake-server retake_server_program retake_rts)
