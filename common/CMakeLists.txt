retake_library(retake_common
  PUBLIC retake_proto absl::status absl::statusor absl::strings absl::flat_hash_map fmt::fmt
         spdlog::spdlog
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::xxhash PNG::PNG zstd::libzstd_shared)
add_subdirectory(completion)
