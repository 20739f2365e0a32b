#include "sim_server/store/table_guard.h"

#include <google/protobuf/io/coded_stream.h>
#include <rocksdb/env.h>
#include <rocksdb/file_system.h>

#include <cstring>
#include <string>
#include <string_view>

#include "common/hash.h"

namespace retake {
namespace {

// The layout is that of block-based tables, format 5, with XXH3 checksums.
constexpr uint64_t kTableFooterBytes = 53;
constexpr char kXxh3Checksum = 4;
constexpr uint64_t kBlockTrailerBytes = 5;
constexpr uint32_t kTrailerFactor = 0x6b9083d9;
constexpr std::string_view kPropertiesKey = "rocksdb.properties";
constexpr uint64_t kLargestTailBlock = 1 << 20;

using TableFile = rocksdb::FSRandomAccessFile;

// Empty unless they can all be read.
std::string BytesAt(const TableFile& file, uint64_t offset, uint64_t size) {
  std::string room(size, '\0');
  rocksdb::Slice bytes;
  const bool read =
      file.Read(offset, size, {}, &bytes, room.data(), nullptr).ok();
  return read && bytes.size() == size ? bytes.ToString() : "";
}

// With its trailer. `handle` starts with its offset and size.
std::string BlockAt(const TableFile& file, std::string_view handle) {
  google::protobuf::io::CodedInputStream varints(
      reinterpret_cast<const uint8_t*>(handle.data()),
      static_cast<int>(handle.size()));
  uint64_t offset = 0;
  uint64_t size = 0;
  if (!varints.ReadVarint64(&offset) || !varints.ReadVarint64(&size) ||
      size > kLargestTailBlock) {
    return "";
  }
  return BytesAt(file, offset, size + kBlockTrailerBytes);
}

bool HasDamagedProperties(const TableFile& file, uint64_t size) {
  if (size < kTableFooterBytes) return false;
  const std::string footer =
      BytesAt(file, size - kTableFooterBytes, kTableFooterBytes);
  if (!footer.starts_with(kXxh3Checksum)) return false;
  const std::string index = BlockAt(file, footer.substr(1));
  const size_t key = index.find(kPropertiesKey);
  if (key == std::string::npos) return false;
  const std::string block =
      BlockAt(file, index.substr(key + kPropertiesKey.size()));
  if (block.empty()) return false;

  const size_t end = block.size() - kBlockTrailerBytes;
  uint32_t stored = 0;
  std::memcpy(&stored, block.data() + end + 1, sizeof stored);
  return stored != (static_cast<uint32_t>(HashBytes(block.substr(0, end))) ^
                    (static_cast<uint8_t>(block[end]) * kTrailerFactor));
}

class TableGuard : public rocksdb::FileSystemWrapper {
 public:
  using FileSystemWrapper::FileSystemWrapper;

  const char* Name() const override { return "TableGuard"; }

  rocksdb::IOStatus NewRandomAccessFile(
      const std::string& path, const rocksdb::FileOptions& options,
      std::unique_ptr<TableFile>* file,
      rocksdb::IODebugContext* debug) override {
    rocksdb::IOStatus opened =
        target()->NewRandomAccessFile(path, options, file, debug);
    uint64_t size = 0;
    if (opened.ok() && path.ends_with(".sst") &&
        GetFileSize(path, {}, &size, debug).ok() &&
        HasDamagedProperties(**file, size)) {
      file->reset();
      return rocksdb::IOStatus::Corruption("bad block of properties", path);
    }
    return opened;
  }
};

}  // namespace

std::unique_ptr<rocksdb::Env> GuardTables(const rocksdb::Env& base) {
  return rocksdb::NewCompositeEnv(
      std::make_shared<TableGuard>(base.GetFileSystem()));
}

}  // namespace retake
