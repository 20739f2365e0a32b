#ifndef COMMON_FILE_LOCK_H_
#define COMMON_FILE_LOCK_H_

#include <filesystem>

#include "absl/status/statusor.h"
#include "common/file_descriptor.h"

namespace retake {

// An exclusive lock on a file, which ends with the object or the process.
class FileLock {
 public:
  // Creates the file if need be. Fails at once with kFailedPrecondition, naming
  // the holder's process id, if the lock is held.
  static absl::StatusOr<FileLock> Acquire(const std::filesystem::path& path);

 private:
  explicit FileLock(FileDescriptor file) : file_(std::move(file)) {}

  FileDescriptor file_;
};

}  // namespace retake

#endif  // COMMON_FILE_LOCK_H_
