retake_folder_sources(sources)
add_library(retake_test_support STATIC ${sources})
target_link_libraries(retake_test_support PUBLIC retake_common GTest::gmock)
target_compile_definitions(retake_test_support PUBLIC
  RETAKE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  RETAKE_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
retake_compile_options(retake_test_support)
target_compile_options(retake_test_support PRIVATE -O0)
target_precompile_headers(retake_test_support PRIVATE
  <gmock/gmock.h> <filesystem> <absl/container/flat_hash_map.h> <absl/status/statusor.h>
  <fmt/format.h> <google/protobuf/map_field_inl.h> <google/protobuf/message.h>)
