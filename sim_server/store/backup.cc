#include "sim_server/store/backup.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <string>
#include <utility>

#include "common/file_draft.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/store/data_directory.h"

namespace retake {
namespace {

constexpr size_t kRestoreBatchBytes = size_t{1} << 20;

// A backup on disk, which is read once to check it and once to restore it.
class BackupSource {
 public:
  static absl::StatusOr<BackupSource> Open(const std::filesystem::path& path) {
    // Without O_NONBLOCK, a pipe would be waited for before it is refused.
    FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (!file.valid()) return FileError("read", path);
    if (lseek(file.get(), 0, SEEK_SET) != 0) {
      return BadInput("{} is not a regular file; save the backup as one",
                      Printable(path.native()));
    }
    return BackupSource(path, std::move(file));
  }

  absl::StatusOr<BackupSummary> Read(BackupReader::Visitor visit) const {
    BackupReader reader(std::move(visit));
    std::string piece(kRestoreBatchBytes, '\0');
    for (off_t offset = 0;;) {
      const ssize_t count =
          pread(file_.get(), piece.data(), piece.size(), offset);
      if (count == 0) return reader.Finish();
      if (count < 0) return FileError("read", path_);
      RETURN_IF_ERROR(reader.Feed(std::string_view(piece).substr(0, count)));
      offset += count;
    }
  }

  absl::StatusOr<BackupSummary> Check() const {
    absl::StatusOr<BackupSummary> summary = Read({});
    RETURN_IF_ERROR(At(Printable(path_.native()), summary.status()));
    if (summary->head.data_format == kDataFormat) return summary;
    return BadInput(
        "{}: its work is in format {}, and this Retake reads format {}; "
        "restore it with the version that wrote it",
        Printable(path_.native()), summary->head.data_format, kDataFormat);
  }

 private:
  BackupSource(std::filesystem::path path, FileDescriptor file)
      : path_(std::move(path)), file_(std::move(file)) {}

  std::filesystem::path path_;
  FileDescriptor file_;
};

absl::Status CopyRecords(const BackupSource& source, WorkStore& work) {
  WriteBatch batch;
  size_t bytes = 0;
  const auto add = [&](std::string_view key, std::string_view value) {
    batch.Put(std::string(key), std::string(value));
    bytes += sizeof(WriteBatch::Entry) + key.size() + value.size();
    if (bytes < kRestoreBatchBytes) return absl::OkStatus();
    bytes = 0;
    return work.Write(std::exchange(batch, {}), Durability::kLogged);
  };
  RETURN_IF_ERROR(source.Read(add).status());
  return work.Write(batch, Durability::kSynced);
}

}  // namespace

absl::Status WriteBackup(WorkStore& work, const BackupWriter::Sink& sink) {
  const auto now = std::chrono::duration_cast<std::chrono::milliseconds>(
      std::chrono::system_clock::now().time_since_epoch());
  ASSIGN_OR_RETURN(BackupWriter writer,
                   BackupWriter::Begin({kDataFormat, now.count()}, sink));
  // One scan sees one moment.
  RETURN_IF_ERROR(
      work.Scan("", [&writer](std::string_view key, std::string_view value) {
        return writer.Add(key, value);
      }));
  return writer.Finish();
}

absl::StatusOr<BackupSummary> CheckBackup(const std::filesystem::path& file) {
  ASSIGN_OR_RETURN(const BackupSource source, BackupSource::Open(file));
  return source.Check();
}

absl::StatusOr<BackupSummary> RestoreBackup(const std::filesystem::path& file,
                                            const std::filesystem::path& data,
                                            rocksdb::Env* env) {
  ASSIGN_OR_RETURN(const BackupSource source, BackupSource::Open(file));
  ASSIGN_OR_RETURN(const BackupSummary summary, source.Check());
  RETURN_IF_ERROR(DataDirectory::Populate(
      data, [&source](WorkStore& work) { return CopyRecords(source, work); },
      env));
  return summary;
}

}  // namespace retake
