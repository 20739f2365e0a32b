#include "editor_client/zero_ad/export/file_pair.h"

#include <memory>

#include "common/file_draft.h"
#include "common/files.h"
#include "common/status.h"

namespace retake::zero_ad {
namespace {

absl::StatusOr<std::unique_ptr<FileDraft>> DraftHolding(
    const std::filesystem::path& path, std::string_view content) {
  ASSIGN_OR_RETURN(auto draft, FileDraft::For(path));
  RETURN_IF_ERROR(draft->Append(content));
  return draft;
}

}  // namespace

absl::Status WriteBothFiles(const std::filesystem::path& first,
                            std::string_view first_content,
                            const std::filesystem::path& second,
                            std::string_view second_content) {
  ASSIGN_OR_RETURN(const auto new_second, DraftHolding(second, second_content));
  ASSIGN_OR_RETURN(const auto new_first, DraftHolding(first, first_content));
  // The way back is written beforehand, as a full disk would bar it later.
  std::unique_ptr<FileDraft> old_first;
  std::error_code error;
  if (exists(first, error)) {
    ASSIGN_OR_RETURN(const std::string content, ReadFile(first));
    ASSIGN_OR_RETURN(old_first, DraftHolding(first, content));
  }
  RETURN_IF_ERROR(new_first->Commit());
  absl::Status status = new_second->Commit();
  if (status.ok()) return status;
  if (old_first == nullptr) {
    remove(first, error);
  } else {
    RETURN_IF_ERROR(At(MessageOf(status) + "; and in restoring the other file",
                       old_first->Commit()));
  }
  return status;
}

}  // namespace retake::zero_ad
