#ifndef COMMON_BACKUP_FILE_H_
#define COMMON_BACKUP_FILE_H_

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"

// A backup: the records of a work database, in checksummed blocks. It is
// written and read piece by piece, so it may be of any size. See
// docs/storage.md.
namespace retake {

struct BackupHead {
  // The format of the data directory that the records come from.
  uint32_t data_format = 0;
  // In milliseconds since 1970 UTC.
  int64_t taken_ms = 0;
};

struct BackupSummary {
  BackupHead head;
  uint64_t records = 0;
  uint64_t file_bytes = 0;
};

class BackupWriter {
 public:
  // Gets the file's bytes, in order.
  using Sink = std::function<absl::Status(std::string_view)>;

  static absl::StatusOr<BackupWriter> Begin(const BackupHead& head, Sink sink);

  absl::Status Add(std::string_view key, std::string_view value);
  // Without this, the file counts as cut off.
  absl::Status Finish();

 private:
  explicit BackupWriter(Sink sink) : sink_(std::move(sink)) {}

  absl::Status PutBlock(char kind, std::string_view content);

  Sink sink_;
  uint64_t chain_ = 0;
  uint64_t records_ = 0;
  std::string waiting_;
};

class BackupReader {
 public:
  using Visitor =
      std::function<absl::Status(std::string_view key, std::string_view value)>;

  // `visit` may be empty. It sees records before the file is known to be whole.
  explicit BackupReader(Visitor visit = {}) : visit_(std::move(visit)) {}

  // Takes the file's next bytes. Errors name the place.
  absl::Status Feed(std::string_view bytes);
  // Refuses a file that has not come to its end.
  absl::StatusOr<BackupSummary> Finish() const;

 private:
  enum class Part { kFirstLine, kHead, kRecords, kNothing };

  // Each gives the length of what it has read; 0 if `bytes` lack some of it.
  absl::StatusOr<size_t> ReadNext(std::string_view bytes);
  absl::StatusOr<size_t> ReadFirstLine(std::string_view bytes);
  absl::StatusOr<size_t> ReadBlock(std::string_view bytes);

  absl::Status UseBlock(char kind, std::string_view content);
  absl::Status UseRecords(std::string_view content);
  absl::Status Damage(std::string_view what) const;

  Visitor visit_;
  Part expected_ = Part::kFirstLine;
  uint64_t chain_ = 0;
  std::string unread_;
  BackupSummary summary_;
};

}  // namespace retake

#endif  // COMMON_BACKUP_FILE_H_
