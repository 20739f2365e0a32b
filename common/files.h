#ifndef COMMON_FILES_H_
#define COMMON_FILES_H_

#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace retake {

// Reads a whole file, refusing one over the size limit. Errors name the path.
absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path);

// Replaces a file in one step, synced to disk. On failure the old file stays.
absl::Status WriteFile(const std::filesystem::path& path,
                       std::string_view content);

}  // namespace retake

#endif  // COMMON_FILES_H_
