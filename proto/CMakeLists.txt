# retake_proto holds the messages. The service stubs are a library of their
# own, so that only the layers that speak gRPC link it.
file(GLOB protos CONFIGURE_DEPENDS retake/v1/*.proto)
set(generated "${CMAKE_CURRENT_BINARY_DIR}")

foreach(proto IN LISTS protos)
  cmake_path(GET proto STEM name)
  set(stem "${generated}/retake/v1/${name}")
  set(outputs "${stem}.pb.cc" "${stem}.pb.h")
  set(grpc_options "")
  if(name MATCHES "^game$|_service$")
    list(APPEND outputs "${stem}.grpc.pb.cc" "${stem}.grpc.pb.h")
    list(APPEND service_sources ${outputs})
    set(grpc_options "--grpc_out=${generated}"
      "--plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>")
  else()
    list(APPEND message_sources ${outputs})
  endif()
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND protobuf::protoc "-I${CMAKE_CURRENT_SOURCE_DIR}" "--cpp_out=${generated}"
            ${grpc_options} "${proto}"
    DEPENDS "${proto}"
    VERBATIM)
endforeach()
add_custom_target(retake_generated DEPENDS ${message_sources} ${service_sources})

add_library(retake_proto STATIC ${message_sources})
target_include_directories(retake_proto SYSTEM PUBLIC "$<BUILD_INTERFACE:${generated}>")
target_link_libraries(retake_proto PUBLIC protobuf::libprotobuf)

add_library(retake_proto_services STATIC ${service_sources})
target_link_libraries(retake_proto_services PUBLIC retake_proto gRPC::grpc++)

add_dependencies(retake_proto retake_generated)
# Generated files define the same static names, so they cannot share a unity file.
set_target_properties(retake_proto retake_proto_services PROPERTIES UNITY_BUILD OFF)
