#include "common/replay_chunks.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/stubs/logging.h>
#include <zstd.h>
#include <zstd_errors.h>
#include <algorithm>

#include "common/byte_order.h"
#include "common/hash.h"
#include "common/limits.h"
#include "common/status.h"

namespace retake {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::io::CodedInputStream;

// The first byte is not text, and the last shows converted line endings.
constexpr std::string_view kReplayMagic = "\x89RETAKE\n";
constexpr size_t kPreambleBytes = 16;
constexpr size_t kChunkHeadBytes = 20;
constexpr int kChunkCompressionLevel = 6;

uint32_t ShortChecksum(std::string_view bytes) {
  return static_cast<uint32_t>(HashBytes(bytes));
}

// `file` holds a whole preamble.
uint32_t StatedVersion(std::string_view file) {
  file.remove_prefix(kReplayMagic.size());
  return TakeBigEndian<uint32_t>(file);
}

absl::Status Bomb(std::string_view limit) {
  return BadInput("the replay unpacks to more than the limit of {}", limit);
}

// Of a packed list of `size` bytes. A byte of a varint parses into four or
// more, so eight of them take the memory of a small record.
size_t PackedParts(const google::protobuf::FieldDescriptor* field, int size) {
  using Field = google::protobuf::FieldDescriptor;
  const bool varints = field != nullptr && field->is_packable() &&
                       field->type() != Field::TYPE_FIXED64 &&
                       field->type() != Field::TYPE_SFIXED32;
  return varints ? size / 8 : 0;
}

// Takes the strings and messages in `wire` from `parts_left`, if they
// fit. Two bytes of wire can parse into a hundred of memory, so a limit on
// bytes is not enough. What is malformed is left for the parser to refuse.
absl::Status CountWireParts(CodedInputStream& wire, const Descriptor& type,
                            size_t depth, size_t& parts_left) {
  enum WireType { kVarint = 0, kEightBytes = 1, kSized = 2, kFourBytes = 5 };
  const auto take = [&parts_left](size_t parts) {
    if (parts > parts_left)
      return Bomb(fmt::format("{} records and texts", kMaxReplayParts));
    parts_left -= parts;
    return absl::OkStatus();
  };
  while (const uint32_t tag = wire.ReadTag()) {
    const uint32_t wire_type = tag & 7;
    const auto* field = type.FindFieldByNumber(static_cast<int>(tag >> 3));
    // Unknown fields are kept one by one as well.
    if (wire_type == kSized || field == nullptr ||
        field->message_type() != nullptr) {
      RETURN_IF_ERROR(take(1));
    }
    uint64_t ignored = 0;
    int size = 0;
    if (wire_type == kVarint) wire.ReadVarint64(&ignored);
    if (wire_type == kEightBytes) wire.Skip(8);
    if (wire_type == kFourBytes) wire.Skip(4);
    if (wire_type != kSized || !wire.ReadVarintSizeAsInt(&size)) continue;
    if (field == nullptr || field->message_type() == nullptr) {
      if (wire.Skip(size)) RETURN_IF_ERROR(take(PackedParts(field, size)));
      continue;
    }
    const CodedInputStream::Limit outer = wire.PushLimit(size);
    if (depth == kMaxNesting)
      return BadInput("nested deeper than the limit of {}", kMaxNesting);
    RETURN_IF_ERROR(
        CountWireParts(wire, *field->message_type(), depth + 1, parts_left));
    wire.PopLimit(outer);
  }
  return absl::OkStatus();
}

struct ChunkHead {
  uint32_t frame_bytes;
  uint32_t raw_bytes;
  uint64_t frame_checksum;
};

// Nothing if `rest` does not start with a head that passes its checksum.
std::optional<ChunkHead> TakeChunkHead(std::string_view& rest) {
  if (rest.size() < kChunkHeadBytes) return std::nullopt;
  const uint32_t checksum =
      ShortChecksum(rest.substr(0, kChunkHeadBytes - sizeof(uint32_t)));
  const ChunkHead head = {TakeBigEndian<uint32_t>(rest),
                          TakeBigEndian<uint32_t>(rest),
                          TakeBigEndian<uint64_t>(rest)};
  if (TakeBigEndian<uint32_t>(rest) != checksum) return std::nullopt;
  return head;
}

// What the whole chunks at the start of `rest` say that they unpack to.
uint64_t StatedRawBytes(std::string_view rest) {
  uint64_t total = 0;
  while (const std::optional<ChunkHead> head = TakeChunkHead(rest)) {
    if (rest.size() < head->frame_bytes) break;
    rest.remove_prefix(head->frame_bytes);
    total += head->raw_bytes;
  }
  return total;
}

// Takes memory only as the frame proves to need it, since its size may be a
// lie. Nothing if it is.
std::optional<std::string> UnpackFrame(std::string_view frame,
                                       size_t raw_bytes) {
  if (ZSTD_getFrameContentSize(frame.data(), frame.size()) != raw_bytes)
    return std::nullopt;
  constexpr size_t kTrustedBytes = size_t{16} << 20;
  for (size_t room = std::max(kTrustedBytes, frame.size());; room *= 4) {
    std::string raw(std::min(room, raw_bytes), '\0');
    const size_t size =
        ZSTD_decompress(raw.data(), raw.size(), frame.data(), frame.size());
    if (size == raw_bytes) return raw;
    if (room >= raw_bytes ||
        ZSTD_getErrorCode(size) != ZSTD_error_dstSize_tooSmall)
      return std::nullopt;
  }
}

}  // namespace

std::string ReplayPreamble(uint32_t version) {
  std::string preamble(kReplayMagic);
  AppendBigEndian(version, preamble);
  AppendBigEndian(ShortChecksum(preamble), preamble);
  return preamble;
}

bool HasReplayPreamble(std::string_view bytes) {
  if (bytes.empty()) return false;
  if (kReplayMagic.starts_with(bytes.substr(0, kReplayMagic.size()))) {
    return true;
  }
  // The checksum vouches for a magic that is itself damaged.
  return bytes.size() >= kPreambleBytes &&
         ReplayPreamble(StatedVersion(bytes))
             .ends_with(bytes.substr(kReplayMagic.size(),
                                     kPreambleBytes - kReplayMagic.size()));
}

absl::StatusOr<std::string> EncodeReplayChunk(const v1::ReplayChunk& chunk) {
  if (chunk.ByteSizeLong() > kMaxFileBytes) {
    return Bomb(fmt::format("{} MiB", kMaxFileBytes >> 20));
  }
  std::string raw;
  {
    google::protobuf::io::StringOutputStream stream(&raw);
    google::protobuf::io::CodedOutputStream wire(&stream);
    wire.SetSerializationDeterministic(true);
    chunk.SerializeWithCachedSizes(&wire);
  }
  std::string frame(ZSTD_compressBound(raw.size()), '\0');
  const size_t size = ZSTD_compress(frame.data(), frame.size(), raw.data(),
                                    raw.size(), kChunkCompressionLevel);
  if (ZSTD_isError(size)) {
    return Internal("cannot compress a replay: {}", ZSTD_getErrorName(size));
  }
  frame.resize(size);

  std::string head;
  AppendBigEndian(static_cast<uint32_t>(frame.size()), head);
  AppendBigEndian(static_cast<uint32_t>(raw.size()), head);
  AppendBigEndian(HashBytes(frame), head);
  AppendBigEndian(ShortChecksum(head), head);
  return head + frame;
}

ReplayChunkReader::ReplayChunkReader(std::string_view file)
    : file_(file), next_offset_(kPreambleBytes), parts_left_(kMaxReplayParts) {}

absl::StatusOr<ReplayChunkReader> ReplayChunkReader::Open(
    std::string_view file) {
  if (file.empty()) return BadInput("the file is empty");
  if (!HasReplayPreamble(file)) {
    return BadInput("this is not a Retake replay; 'retake export' writes one");
  }
  if (file.size() < kPreambleBytes) {
    return Damaged("the replay is cut short at byte {}, before its first tick",
                   file.size());
  }
  const uint32_t version = StatedVersion(file);
  if (version == 0 || !file.starts_with(ReplayPreamble(version))) {
    return Damaged("the replay is damaged in its first {} bytes",
                   kPreambleBytes);
  }
  if (version > kReplayVersion) {
    return BadInput(
        "the replay is in the newer format {}, and this Retake reads up to "
        "format {}; upgrade to open it",
        version, kReplayVersion);
  }
  if (StatedRawBytes(file.substr(kPreambleBytes)) > kMaxFileBytes) {
    return Bomb(fmt::format("{} MiB", kMaxFileBytes >> 20));
  }
  return ReplayChunkReader(file);
}

absl::StatusOr<std::optional<v1::ReplayChunk>> ReplayChunkReader::Next() {
  ++chunk_number_;
  chunk_offset_ = next_offset_;
  auto chunk = ReadChunk();
  if (!chunk.ok()) return At(place(), chunk.status());
  return chunk;
}

std::string ReplayChunkReader::place() const {
  return fmt::format("chunk {} at byte {}", chunk_number_, chunk_offset_);
}

absl::StatusOr<std::optional<v1::ReplayChunk>> ReplayChunkReader::ReadChunk() {
  std::string_view rest = file_.substr(next_offset_);
  // A power loss can leave zeros in place of what was appended last.
  if (rest.size() < kChunkHeadBytes ||
      rest.find_first_not_of('\0') == std::string_view::npos) {
    return std::nullopt;
  }
  const std::optional<ChunkHead> head = TakeChunkHead(rest);
  // The head's own checksum is what tells a damaged length from a cut.
  if (!head) {
    return Damaged(
        "the replay is damaged: the chunk's head fails its checksum");
  }
  const auto [frame_bytes, raw_bytes, frame_checksum] = *head;
  if (rest.size() < frame_bytes) return std::nullopt;
  const std::string_view frame = rest.substr(0, frame_bytes);
  if (HashBytes(frame) != frame_checksum) {
    return Damaged(
        "the replay is damaged: the chunk's data fails its checksum");
  }
  next_offset_ += kChunkHeadBytes + frame_bytes;
  ASSIGN_OR_RETURN(v1::ReplayChunk chunk, Unpack(frame, raw_bytes));
  return chunk;
}

absl::StatusOr<v1::ReplayChunk> ReplayChunkReader::Unpack(
    std::string_view frame, size_t raw_bytes) {
  const std::optional<std::string> raw = UnpackFrame(frame, raw_bytes);
  if (!raw) {
    return BadInput("the chunk does not unpack to the {} bytes that it states",
                    raw_bytes);
  }
  CodedInputStream wire(reinterpret_cast<const uint8_t*>(raw->data()),
                        static_cast<int>(raw->size()));
  RETURN_IF_ERROR(
      CountWireParts(wire, *v1::ReplayChunk::descriptor(), 0, parts_left_));
  // Protobuf would print its own complaint about text that is not UTF-8.
  const google::protobuf::LogSilencer quiet;
  v1::ReplayChunk chunk;
  if (!chunk.ParseFromString(*raw)) {
    return BadInput("the chunk's content is malformed");
  }
  return chunk;
}

}  // namespace retake
