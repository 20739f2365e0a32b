#include <sys/stat.h>

#include <memory>
#include <utility>

#include "common/backup_file.h"
#include "common/file_draft.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/client/client.h"
#include "editor_client/client/connection.h"

namespace retake::client {
namespace {

// Checks a backup as it arrives, and writes it beside its file.
class IncomingBackup {
 public:
  // It holds everyone's work, so a new file is private.
  explicit IncomingBackup(const std::filesystem::path& path)
      : path_(path),
        draft_(FileDraft::For(path, S_IRUSR | S_IWUSR)),
        status_(draft_.status()) {}

  const absl::Status& status() const { return status_; }

  void Take(std::string_view bytes) {
    if (status_.ok()) status_ = reader_.Feed(bytes);
    if (status_.ok()) status_ = (*draft_)->Append(bytes);
  }

  absl::StatusOr<BackupSummary> Keep() {
    ASSIGN_OR_RETURN(const BackupSummary summary, reader_.Finish());
    std::error_code missing;
    const uintmax_t old_bytes = std::filesystem::file_size(path_, missing);
    if (summary.records == 0 && !missing && old_bytes > summary.file_bytes) {
      return Refused(
          "the server holds no work, so {} is not replaced; is --server right?",
          Printable(path_.string()));
    }
    RETURN_IF_ERROR((*draft_)->Commit());
    return summary;
  }

 private:
  const std::filesystem::path path_;
  absl::StatusOr<std::unique_ptr<FileDraft>> draft_;
  absl::Status status_;
  BackupReader reader_;
};

}  // namespace

absl::StatusOr<BackupSummary> Client::Backup(
    const std::filesystem::path& path) const {
  v1::PlainRequest request;
  connection_->Sign(*request.mutable_caller());
  std::unique_ptr<IncomingBackup> backup;
  const absl::Status outcome = connection_->Retry(
      Effect::kNone, [&](Attempt& attempt, std::stop_source& give_up) {
        // Each attempt is of another moment, so it starts afresh.
        backup = std::make_unique<IncomingBackup>(path);
        const auto reader = attempt.stub().Backup(attempt.context(), request);
        for (v1::FileChunk chunk;
             backup->status().ok() && reader->Read(&chunk);)
          backup->Take(chunk.content());
        if (!backup->status().ok()) give_up.request_stop();
        return reader->Finish();
      });
  if (backup != nullptr) RETURN_IF_ERROR(backup->status());
  RETURN_IF_ERROR(outcome);
  return backup->Keep();
}

}  // namespace retake::client
