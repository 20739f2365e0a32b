#include "sim_server/store/table_tail.h"

#include <google/protobuf/io/coded_stream.h>

#include <cstring>
#include <fstream>
#include <string>
#include <string_view>

#include "common/hash.h"
#include "common/status.h"
#include "common/text.h"

namespace retake {
namespace {

// The layout is that of block-based tables, format 5, with XXH3 checksums.
constexpr uint64_t kTableFooterBytes = 53;
constexpr char kXxh3Checksum = 4;
constexpr uint64_t kBlockTrailerBytes = 5;
constexpr uint32_t kTrailerFactor = 0x6b9083d9;
constexpr std::string_view kPropertiesKey = "rocksdb.properties";
constexpr uint64_t kLargestTailBlock = 1 << 20;

std::string BytesAt(std::ifstream& file, uint64_t offset, uint64_t size) {
  std::string bytes(size, '\0');
  file.seekg(static_cast<std::streamoff>(offset));
  return file.read(bytes.data(), static_cast<std::streamsize>(size)) ? bytes
                                                                     : "";
}

// With its trailer. `handle` starts with its offset and size.
std::string BlockAt(std::ifstream& file, std::string_view handle) {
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

bool HasDamagedProperties(const std::filesystem::path& table) {
  std::error_code error;
  const uint64_t size = std::filesystem::file_size(table, error);
  if (error || size < kTableFooterBytes) return false;
  std::ifstream file(table, std::ios::binary);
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

}  // namespace

absl::Status CheckTableTails(const std::filesystem::path& directory) {
  std::error_code error;
  for (std::filesystem::directory_iterator entry(directory, error), end;
       !error && entry != end; entry.increment(error)) {
    const std::filesystem::path& path = entry->path();
    if (path.extension() == ".sst" && HasDamagedProperties(path)) {
      return Damaged("the table {} is damaged",
                     Printable(path.filename().string()));
    }
  }
  return absl::OkStatus();
}

}  // namespace retake
