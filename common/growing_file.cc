#include "common/growing_file.h"

#include <unistd.h>

#include <cerrno>
#include <system_error>

#include <sys/stat.h>
#include "common/files.h"
#include "common/status.h"
#include "common/text.h"

namespace retake {

absl::Status GrowingFile::Append(std::string_view bytes) {
  if (bytes.empty()) return absl::OkStatus();
  if (file_ == nullptr) {
    // A pipe must be opened only once, or its reader sees the end.
    if (std::error_code error; !std::filesystem::is_other(path_, error)) {
      RETURN_IF_ERROR(WriteFile(path_, bytes));
      bytes.remove_prefix(bytes.size());
    }
    file_.reset(std::fopen(path_.c_str(), "ae"));
  }
  const bool written =
      file_ != nullptr &&
      std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size() &&
      std::fflush(file_.get()) == 0;
  return written ? absl::OkStatus() : LastError();
}

absl::Status GrowingFile::Sync() {
  const bool synced =
      file_ == nullptr || fsync(fileno(file_.get())) == 0 || errno == EINVAL;
  if (!synced) return LastError();
  struct stat ours = {};
  struct stat named = {};
  const bool lost =
      file_ != nullptr && fstat(fileno(file_.get()), &ours) == 0 &&
      S_ISREG(ours.st_mode) &&
      (stat(path_.c_str(), &named) != 0 || named.st_dev != ours.st_dev ||
       named.st_ino != ours.st_ino);
  if (!lost) return absl::OkStatus();
  return BadInput(
      "{} was moved, replaced or removed while it was being written",
      Printable(path_.native()));
}

absl::Status GrowingFile::LastError() const {
  const int error = errno;
  return BadInput("cannot write {}: {}", Printable(path_.native()),
                  std::generic_category().message(error));
}

}  // namespace retake
