#ifndef COMMON_GROWING_FILE_H_
#define COMMON_GROWING_FILE_H_

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>
#include <utility>

#include "absl/status/status.h"

namespace retake {

// A file that is written piece by piece. Each piece outlives the program, even
// if that is killed. Errors name the path.
class GrowingFile {
 public:
  explicit GrowingFile(std::filesystem::path path) : path_(std::move(path)) {}

  // The first bytes replace any old file in one step.
  absl::Status Append(std::string_view bytes);
  // Waits until all is on the disk. Fails if the path now names another file.
  absl::Status Sync();

 private:
  absl::Status LastError() const;

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_ = {nullptr,
                                                           std::fclose};
};

}  // namespace retake

#endif  // COMMON_GROWING_FILE_H_
