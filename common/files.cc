#include "common/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "common/file_descriptor.h"
#include "common/ids.h"
#include "common/limits.h"
#include "common/status.h"
#include "common/text.h"

namespace retake {
namespace {

absl::Status FileError(std::string_view verb,
                       const std::filesystem::path& path) {
  const int error = errno;
  return {error == ENOENT ? absl::StatusCode::kNotFound
                          : absl::StatusCode::kInvalidArgument,
          fmt::format("cannot {} {}: {}", verb, Printable(path.native()),
                      std::generic_category().message(error))};
}

bool WriteWhole(const FileDescriptor& file, std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = write(file.get(), content.data(), content.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) content.remove_prefix(written);
  }
  return true;
}

bool ReplaceFile(const std::filesystem::path& target, const struct stat* old,
                 std::string_view content) {
  const std::filesystem::path folder = target.parent_path();
  const std::filesystem::path draft = folder / (".retake-" + Hex(RandomId()));
  const FileDescriptor file(
      open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file.valid()) return false;
  if ((old != nullptr && fchmod(file.get(), old->st_mode & 0777) != 0) ||
      !WriteWhole(file, content) || fsync(file.get()) != 0 ||
      rename(draft.c_str(), target.c_str()) != 0) {
    const int error = errno;
    unlink(draft.c_str());
    errno = error;
    return false;
  }
  // A folder may be writable without being readable, or not support syncing.
  const FileDescriptor parent(open(folder.c_str(), O_RDONLY | O_CLOEXEC));
  return !parent.valid() || fsync(parent.get()) == 0 || errno == EINVAL;
}

}  // namespace

absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path) {
  const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat info = {};
  if (!file.valid() || fstat(file.get(), &info) != 0) {
    return FileError("read", path);
  }
  const auto too_large = [&path] {
    return BadInput("{} is larger than the limit of {} MiB a file",
                    Printable(path.native()), kMaxFileBytes >> 20);
  };
  if (static_cast<size_t>(info.st_size) > kMaxFileBytes) return too_large();
  std::string content;
  content.reserve(info.st_size);
  std::array<char, 1 << 16> buffer;
  while (true) {
    const ssize_t count = read(file.get(), buffer.data(), buffer.size());
    if (count == 0) return content;
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return FileError("read", path);
    if (content.size() + count > kMaxFileBytes) return too_large();
    content.append(buffer.data(), count);
  }
}

absl::Status WriteFile(const std::filesystem::path& path,
                       std::string_view content) {
  struct stat old = {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    // A pipe or device must be written to, not replaced.
    const FileDescriptor file(open(path.c_str(), O_WRONLY | O_CLOEXEC));
    return file.valid() && WriteWhole(file, content) ? absl::OkStatus()
                                                     : FileError("write", path);
  }
  // Resolving links keeps them pointing at the new content.
  std::error_code error;
  const std::filesystem::path target = std::filesystem::weakly_canonical(
      std::filesystem::path(".") / path, error);
  errno = error.value();
  return !error && ReplaceFile(target, exists ? &old : nullptr, content)
             ? absl::OkStatus()
             : FileError("write", path);
}

}  // namespace retake
