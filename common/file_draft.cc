#include "common/file_draft.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "common/ids.h"
#include "common/status.h"
#include "common/text.h"

namespace retake {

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

absl::StatusOr<std::unique_ptr<FileDraft>> FileDraft::For(
    const std::filesystem::path& path, mode_t mode) {
  struct stat old = {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    return BadInput("cannot write {}: it is not a regular file",
                    Printable(path.native()));
  }
  // Resolving links keeps them pointing at the new content.
  std::error_code error;
  std::filesystem::path target = std::filesystem::weakly_canonical(
      std::filesystem::path(".") / path, error);
  errno = error.value();
  if (error) return FileError("write", path);

  std::unique_ptr<FileDraft> draft(new FileDraft(path, std::move(target)));
  draft->file_ = FileDescriptor(open(
      draft->draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
  if (!draft->file_.valid() ||
      (exists && fchmod(draft->file_.get(), old.st_mode & 0777) != 0)) {
    return FileError("write", path);
  }
  return draft;
}

FileDraft::FileDraft(std::filesystem::path path, std::filesystem::path target)
    : path_(std::move(path)),
      target_(std::move(target)),
      draft_(target_.parent_path() / (".retake-" + Hex(RandomId()))) {}

FileDraft::~FileDraft() {
  if (file_.valid()) unlink(draft_.c_str());
}

absl::Status FileDraft::Append(std::string_view content) {
  return WriteWhole(file_, content) ? absl::OkStatus()
                                    : FileError("write", path_);
}

absl::Status FileDraft::Commit() {
  if (fsync(file_.get()) != 0 || rename(draft_.c_str(), target_.c_str()) != 0) {
    return FileError("write", path_);
  }
  file_ = FileDescriptor(-1);
  // A folder may be writable without being readable, or not support syncing.
  const FileDescriptor folder(
      open(target_.parent_path().c_str(), O_RDONLY | O_CLOEXEC));
  return !folder.valid() || fsync(folder.get()) == 0 || errno == EINVAL
             ? absl::OkStatus()
             : FileError("write", path_);
}

}  // namespace retake
