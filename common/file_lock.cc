#include "common/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <system_error>

#include "common/status.h"
#include "common/text.h"

namespace retake {
namespace {

std::string LockHolder(const FileDescriptor& file) {
  std::array<char, 32> text{};
  int process = 0;
  if (pread(file.get(), text.data(), text.size(), 0) > 0) {
    std::from_chars(text.data(), text.data() + text.size(), process);
  }
  return process > 0 ? fmt::format("process {}", process) : "another process";
}

absl::Status CannotLock(const std::filesystem::path& path, int error) {
  return BadInput("cannot lock {}: {}", Printable(path.string()),
                  std::generic_category().message(error));
}

}  // namespace

absl::StatusOr<FileLock> FileLock::Acquire(const std::filesystem::path& path) {
  FileDescriptor file(
      open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600));
  if (!file.valid()) return CannotLock(path, errno);
  if (flock(file.get(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) return CannotLock(path, errno);
    return Refused("{} is held by {}", Printable(path.string()),
                   LockHolder(file));
  }
  // The id only serves the message above, so a full disk does not stop the
  // lock. Its fixed width covers the last holder's.
  const std::string process = fmt::format("{:<10}\n", getpid());
  [[maybe_unused]] const ssize_t written =
      pwrite(file.get(), process.data(), process.size(), 0);
  return FileLock(std::move(file));
}

}  // namespace retake
