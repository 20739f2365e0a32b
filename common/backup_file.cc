#include "common/backup_file.h"

#include <zstd.h>

#include <charconv>

#include "common/byte_order.h"
#include "common/hash.h"
#include "common/limits.h"
#include "common/status.h"

namespace retake {
namespace {

constexpr std::string_view kBackupLead = "retake-backup ";
constexpr uint32_t kBackupVersion = 1;
constexpr size_t kLongestBackupLine = 32;

constexpr char kHeadBlock = 'H';
constexpr char kRecordsBlock = 'R';
constexpr char kEndBlock = 'E';
// Its kind, two sizes and the frame's hash; then the checksum of those.
constexpr size_t kBlockFieldBytes = 17;
constexpr size_t kBlockHeadBytes = kBlockFieldBytes + sizeof(uint64_t);
constexpr size_t kUsualBlockBytes = size_t{1} << 20;
// A record may be a whole scenario.
constexpr size_t kLargestBlockBytes = 2 * kMaxFileBytes;
constexpr int kBackupCompressionLevel = 3;

}  // namespace

absl::StatusOr<BackupWriter> BackupWriter::Begin(const BackupHead& head,
                                                 Sink sink) {
  BackupWriter writer(std::move(sink));
  const std::string line = fmt::format("{}{}\n", kBackupLead, kBackupVersion);
  writer.chain_ = HashBytes(line);
  RETURN_IF_ERROR(writer.sink_(line));
  std::string content;
  AppendBigEndian(head.data_format, content);
  AppendBigEndian(static_cast<uint64_t>(head.taken_ms), content);
  RETURN_IF_ERROR(writer.PutBlock(kHeadBlock, content));
  return writer;
}

absl::Status BackupWriter::Add(std::string_view key, std::string_view value) {
  AppendBigEndian(static_cast<uint32_t>(key.size()), waiting_);
  AppendBigEndian(static_cast<uint32_t>(value.size()), waiting_);
  waiting_.append(key).append(value);
  ++records_;
  if (waiting_.size() < kUsualBlockBytes) return absl::OkStatus();
  RETURN_IF_ERROR(PutBlock(kRecordsBlock, waiting_));
  waiting_.clear();
  return absl::OkStatus();
}

absl::Status BackupWriter::Finish() {
  if (!waiting_.empty()) RETURN_IF_ERROR(PutBlock(kRecordsBlock, waiting_));
  std::string content;
  AppendBigEndian(records_, content);
  return PutBlock(kEndBlock, content);
}

absl::Status BackupWriter::PutBlock(char kind, std::string_view content) {
  if (content.size() > kLargestBlockBytes) {
    return Internal("a stored record is too large for a backup");
  }
  std::string frame(ZSTD_compressBound(content.size()), '\0');
  const size_t size = ZSTD_compress(frame.data(), frame.size(), content.data(),
                                    content.size(), kBackupCompressionLevel);
  if (ZSTD_isError(size)) {
    return Internal("cannot compress a backup: {}", ZSTD_getErrorName(size));
  }
  frame.resize(size);
  std::string block(1, kind);
  AppendBigEndian(static_cast<uint32_t>(frame.size()), block);
  AppendBigEndian(static_cast<uint32_t>(content.size()), block);
  AppendBigEndian(HashBytes(frame), block);
  chain_ = HashBytes(block, chain_);
  AppendBigEndian(chain_, block);
  return sink_(block.append(frame));
}

absl::Status BackupReader::Feed(std::string_view bytes) {
  unread_.append(bytes);
  std::string_view rest = unread_;
  while (!rest.empty()) {
    ASSIGN_OR_RETURN(const size_t length, ReadNext(rest));
    if (length == 0) break;
    rest.remove_prefix(length);
    summary_.file_bytes += length;
  }
  unread_.erase(0, unread_.size() - rest.size());
  return absl::OkStatus();
}

absl::StatusOr<BackupSummary> BackupReader::Finish() const {
  if (expected_ == Part::kNothing) return summary_;
  const uint64_t bytes = summary_.file_bytes + unread_.size();
  if (bytes == 0) return BadInput("the file is empty");
  return Damaged("the backup is cut off after byte {}", bytes);
}

absl::StatusOr<size_t> BackupReader::ReadNext(std::string_view bytes) {
  if (expected_ == Part::kNothing) return Damage("more follows its end");
  return expected_ == Part::kFirstLine ? ReadFirstLine(bytes)
                                       : ReadBlock(bytes);
}

absl::StatusOr<size_t> BackupReader::ReadFirstLine(std::string_view bytes) {
  if (!kBackupLead.starts_with(bytes.substr(0, kBackupLead.size()))) {
    return BadInput("this is not a backup; `retake server backup` writes one");
  }
  const size_t end = bytes.substr(0, kLongestBackupLine).find('\n');
  if (end == std::string_view::npos && bytes.size() < kLongestBackupLine) {
    return 0;
  }
  uint32_t version = 0;
  if (end == std::string_view::npos ||
      std::from_chars(&bytes[kBackupLead.size()], &bytes[end], version).ptr !=
          &bytes[end] ||
      version == 0) {
    return Damage("its first line names no version");
  }
  if (version > kBackupVersion) {
    return BadInput(
        "a newer Retake wrote this backup, in version {}, and this one reads "
        "up to version {}; upgrade",
        version, kBackupVersion);
  }
  chain_ = HashBytes(bytes.substr(0, end + 1));
  expected_ = Part::kHead;
  return end + 1;
}

absl::StatusOr<size_t> BackupReader::ReadBlock(std::string_view bytes) {
  if (bytes.size() < kBlockHeadBytes) return 0;
  const uint64_t chain = HashBytes(bytes.substr(0, kBlockFieldBytes), chain_);
  const auto kind = static_cast<char>(TakeBigEndian<uint8_t>(bytes));
  const size_t frame_bytes = TakeBigEndian<uint32_t>(bytes);
  const size_t raw_bytes = TakeBigEndian<uint32_t>(bytes);
  const auto frame_hash = TakeBigEndian<uint64_t>(bytes);
  if (TakeBigEndian<uint64_t>(bytes) != chain) {
    return Damage("a block's head fails its checksum");
  }
  if (raw_bytes > kLargestBlockBytes ||
      frame_bytes > ZSTD_compressBound(raw_bytes)) {
    return Damage("a block is larger than any that Retake writes");
  }
  if (bytes.size() < frame_bytes) return 0;
  const std::string_view frame = bytes.substr(0, frame_bytes);
  if (HashBytes(frame) != frame_hash) {
    return Damage("a block fails its checksum");
  }
  std::string content(raw_bytes, '\0');
  if (ZSTD_decompress(content.data(), raw_bytes, frame.data(), frame_bytes) !=
      raw_bytes) {
    return Damage("a block cannot be unpacked");
  }
  RETURN_IF_ERROR(UseBlock(kind, content));
  chain_ = chain;
  return kBlockHeadBytes + frame_bytes;
}

absl::Status BackupReader::UseBlock(char kind, std::string_view content) {
  const bool begun = expected_ == Part::kRecords;
  if (begun && kind == kRecordsBlock) return UseRecords(content);
  if (!begun && kind == kHeadBlock &&
      content.size() == sizeof(uint32_t) + sizeof(uint64_t)) {
    summary_.head.data_format = TakeBigEndian<uint32_t>(content);
    summary_.head.taken_ms =
        static_cast<int64_t>(TakeBigEndian<uint64_t>(content));
    expected_ = Part::kRecords;
    return absl::OkStatus();
  }
  if (begun && kind == kEndBlock && content.size() == sizeof(uint64_t) &&
      TakeBigEndian<uint64_t>(content) == summary_.records) {
    expected_ = Part::kNothing;
    return absl::OkStatus();
  }
  return Damage("a block does not belong there");
}

absl::Status BackupReader::UseRecords(std::string_view content) {
  while (content.size() >= 2 * sizeof(uint32_t)) {
    const size_t key_bytes = TakeBigEndian<uint32_t>(content);
    const size_t value_bytes = TakeBigEndian<uint32_t>(content);
    if (content.size() < key_bytes + value_bytes) break;
    if (visit_) {
      RETURN_IF_ERROR(visit_(content.substr(0, key_bytes),
                             content.substr(key_bytes, value_bytes)));
    }
    content.remove_prefix(key_bytes + value_bytes);
    ++summary_.records;
    if (content.empty()) return absl::OkStatus();
  }
  return Damage("a record does not fit its block");
}

absl::Status BackupReader::Damage(std::string_view what) const {
  return Damaged("the backup is damaged at byte {}: {}", summary_.file_bytes,
                 what);
}

}  // namespace retake
