#include "common/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "common/file_descriptor.h"
#include "common/file_draft.h"
#include "common/limits.h"
#include "common/status.h"
#include "common/text.h"

namespace retake {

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
  if (stat(path.c_str(), &old) == 0 && !S_ISREG(old.st_mode)) {
    // A pipe or device must be written to, not replaced.
    const FileDescriptor file(open(path.c_str(), O_WRONLY | O_CLOEXEC));
    return file.valid() && WriteWhole(file, content) ? absl::OkStatus()
                                                     : FileError("write", path);
  }
  ASSIGN_OR_RETURN(const auto draft, FileDraft::For(path));
  RETURN_IF_ERROR(draft->Append(content));
  return draft->Commit();
}

}  // namespace retake
