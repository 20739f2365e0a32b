if(NOT RETAKE_FUZZ)
  retake_test(retake_rts retake_document retake_zero_ad retake_cli retake_replay
    retake_server_program zstd::libzstd_shared)
  # It needs libFuzzer to link, and is here for clang-tidy.
  add_library(retake_fuzz_hooks OBJECT EXCLUDE_FROM_ALL main.cc)
  target_link_libraries(retake_fuzz_hooks PRIVATE retake_game)
  return()
endif()

# Protobuf's generated code is not ours, and is slow to instrument.
target_compile_options(retake_proto PRIVATE -fno-sanitize=all -g0)

# The parsers within libraries that are too large to instrument whole.
set(parsers
  editor_client/cli/arguments.cc
  editor_client/cli/edits/edit_file.cc
  editor_client/cli/edits/edit_reader.cc
  editor_client/cli/edits/json_keys.cc
  editor_client/cli/edits/json_source.cc
  sim_server/replay/files/replay_text.cc
  sim_server/replay/reports/json_report.cc
  sim_server/replay/verify/shard.cc
  sim_server/rpc/access/roles.cc
  sim_server/rpc/access/token_file.cc
  sim_server/rpc/program/config_file.cc
  sim_server/rpc/program/settings.cc
  tests/support/temp_dir.cc)
list(TRANSFORM parsers PREPEND "${PROJECT_SOURCE_DIR}/")
set_source_files_properties(${parsers} PROPERTIES UNITY_GROUP parsers)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX "_test\\.cc$")
# Only the product's branches should count as coverage.
set_source_files_properties(${sources} PROPERTIES
  COMPILE_OPTIONS
  "-fno-sanitize=undefined;-fno-sanitize-coverage=inline-8bit-counters,indirect-calls,trace-cmp,pc-table")
add_executable(retake-fuzz ${sources} ${parsers})
target_link_libraries(retake-fuzz PRIVATE retake_rts retake_document retake_zero_ad
  nlohmann_json::nlohmann_json OpenSSL::Crypto zstd::libzstd_shared)
target_compile_definitions(retake-fuzz PRIVATE RETAKE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
retake_compile_options(retake-fuzz)
retake_share_precompiled_headers(retake-fuzz)
# Two functions that no target calls need gRPC, which is not worth building.
target_link_options(retake-fuzz PRIVATE -fsanitize=fuzzer LINKER:--warn-unresolved-symbols)
