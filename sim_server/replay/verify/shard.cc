#include "sim_server/replay/verify/shard.h"

#include <algorithm>
#include <fstream>
#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/numbers.h"
#include "common/files.h"
#include "common/hash.h"
#include "common/replay_chunks.h"
#include "common/status.h"
#include "common/text.h"

namespace retake {
namespace {

struct ReplayMeasure {
  uint64_t ticks = 0;
  uint64_t fingerprint = 0;
};

// Every shard measures the whole corpus, so it reads only each file's ends.
constexpr uint64_t kMeasuredEndBytes = 4096;

std::string ReadBytesAt(std::ifstream& file, uint64_t offset, uint64_t count) {
  std::string bytes(count, '\0');
  file.seekg(static_cast<std::streamoff>(offset));
  file.read(bytes.data(), static_cast<std::streamsize>(count));
  return bytes;
}

// Only a chunk's true start passes its checksums.
std::optional<uint64_t> TicksByEndMark(std::string_view tail) {
  constexpr size_t kLongestEndChunk = 64;
  for (size_t size = std::min(tail.size(), kLongestEndChunk); size > 0;
       --size) {
    const std::string file =
        ReplayPreamble().append(tail.substr(tail.size() - size));
    absl::StatusOr<ReplayChunkReader> reader = ReplayChunkReader::Open(file);
    if (!reader.ok()) continue;
    const auto chunk = reader->Next();
    if (chunk.ok() && *chunk && (*chunk)->has_end()) {
      return uint64_t{(*chunk)->end().end_tick()} + 1;
    }
  }
  return std::nullopt;
}

// For a file that was cut short. One that is no replay has none.
uint64_t TicksByCounting(const std::filesystem::path& path) {
  const std::string bytes = ReadFile(path).value_or("");
  absl::StatusOr<ReplayChunkReader> reader = ReplayChunkReader::Open(bytes);
  uint64_t ticks = 0;
  while (reader.ok()) {
    const auto chunk = reader->Next();
    if (!chunk.ok() || !*chunk) break;
    ticks += (*chunk)->ticks().hashes_size();
  }
  return ticks;
}

ReplayMeasure MeasureReplay(const std::filesystem::path& path) {
  const uint64_t name = HashBytes(path.filename().native());
  std::error_code error;
  const uint64_t size = std::filesystem::file_size(path, error);
  if (error) return {.fingerprint = name};
  std::ifstream file(path, std::ios::binary);
  const uint64_t count = std::min(size, kMeasuredEndBytes);
  const std::string head = ReadBytesAt(file, 0, count);
  const std::string tail = ReadBytesAt(file, size - count, count);
  const std::optional<uint64_t> ticks = TicksByEndMark(tail);
  return {.ticks = ticks ? *ticks : TicksByCounting(path),
          .fingerprint = HashBytes(head + tail, HashCombine(name, size))};
}

// Gives each replay's shard.
std::vector<uint32_t> DealByLength(std::span<const ReplayMeasure> measures,
                                   uint32_t count) {
  std::vector<size_t> order(measures.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](size_t i) { return measures[i].ticks; });
  std::set<std::pair<uint64_t, uint32_t>> loads;
  for (uint32_t i = 0; i < count && i < measures.size(); ++i) {
    loads.emplace(0, i);
  }
  std::vector<uint32_t> owners(measures.size());
  for (const size_t i : order) {
    const auto [load, owner] = loads.extract(loads.begin()).value();
    owners[i] = owner;
    loads.emplace(load + std::max<uint64_t>(measures[i].ticks, 1), owner);
  }
  return owners;
}

}  // namespace

absl::StatusOr<Shard> Shard::Parse(std::string_view text) {
  const size_t slash = text.find('/');
  Shard shard;
  if (slash == std::string_view::npos ||
      !absl::SimpleAtoi(std::string(text.substr(0, slash)), &shard.index) ||
      !absl::SimpleAtoi(std::string(text.substr(slash + 1)), &shard.count) ||
      shard.index >= shard.count) {
    return BadInput(
        "--shard takes I/N, where I counts from 0 and is less than N, such as "
        "0/4; not {}",
        Quoted(text));
  }
  return shard;
}

ShardShare TakeShard(std::span<const std::filesystem::path> corpus, Shard shard,
                     uint64_t task_digest) {
  std::vector<ReplayMeasure> measures;
  uint64_t digest = task_digest;
  for (const std::filesystem::path& file : corpus) {
    const ReplayMeasure& measure = measures.emplace_back(MeasureReplay(file));
    digest =
        HashCombine(HashCombine(digest, measure.ticks), measure.fingerprint);
  }
  ShardShare share;
  const std::vector<uint32_t> owners = DealByLength(measures, shard.count);
  for (size_t i = 0; i < corpus.size(); ++i) {
    if (owners[i] == shard.index) share.files.push_back(corpus[i]);
  }
  share.stamp.set_index(shard.index);
  share.stamp.set_count(shard.count);
  share.stamp.set_corpus_size(corpus.size());
  share.stamp.set_corpus_digest(digest);
  return share;
}

}  // namespace retake
