#ifndef COMMON_FILE_DRAFT_H_
#define COMMON_FILE_DRAFT_H_

#include <sys/types.h>

#include <filesystem>
#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "common/file_descriptor.h"

namespace retake {

// The next content of a regular file, written beside it piece by piece. The
// file is untouched until Commit, and a draft that is dropped is removed.
class FileDraft {
 public:
  // A new file gets `mode`, less the umask. One that exists keeps its own.
  static absl::StatusOr<std::unique_ptr<FileDraft>> For(
      const std::filesystem::path& path, mode_t mode = 0666);

  FileDraft(const FileDraft&) = delete;
  FileDraft& operator=(const FileDraft&) = delete;
  ~FileDraft();

  absl::Status Append(std::string_view content);
  // Replaces the file in one step, synced to disk.
  absl::Status Commit();

 private:
  FileDraft(std::filesystem::path path, std::filesystem::path target);

  // As the user gave it, for messages.
  const std::filesystem::path path_;
  const std::filesystem::path target_;
  const std::filesystem::path draft_;
  FileDescriptor file_{-1};
};

// "cannot `verb` `path`", and the cause that errno holds.
absl::Status FileError(std::string_view verb,
                       const std::filesystem::path& path);

// False, with errno set, unless all of `content` was written.
bool WriteWhole(const FileDescriptor& file, std::string_view content);

}  // namespace retake

#endif  // COMMON_FILE_DRAFT_H_
