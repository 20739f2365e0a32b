retake_test(retake_rpc retake_rts retake_proto_services)
add_dependencies(access_test retake retake-server)

add_test(NAME ApiReference.IsCurrent
  COMMAND "${PROJECT_SOURCE_DIR}/scripts/helpers/api_reference.sh" --check)
set_tests_properties(ApiReference.IsCurrent PROPERTIES LABELS access)
