#include "common/growing_file.h"

#include <unistd.h>

#include <cerrno>
#include <system_error>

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
  return synced ? absl::OkStatus() : LastError();
}

absl::Status GrowingFile::LastError() const {
  const int error = errno;
  return BadInput("cannot write {}: {}", Printable(path_.native()),
                  std::generic_category().message(error));
}

}  // namespace retake
