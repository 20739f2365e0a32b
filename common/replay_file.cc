#include "common/replay_file.h"

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include "common/limits.h"
#include "common/replay_chunks.h"
#include "common/status.h"

namespace retake {
namespace {

// A cut file loses at most this many of the ticks that were written.
constexpr size_t kTicksPerChunk = 100;

absl::Status TakeHeader(v1::ReplayChunk& chunk, Replay& replay) {
  if (!chunk.has_header()) {
    return BadInput("a replay must start with its header");
  }
  if (chunk.header().rules().tick_ms() == 0) {
    return BadInput("the header gives no tick length");
  }
  replay.header = std::move(*chunk.mutable_header());
  return absl::OkStatus();
}

absl::Status TakeTicks(v1::ReplayTicks& ticks, Replay& replay) {
  const uint64_t first = replay.hashes.size();
  if (ticks.first_tick() != first) {
    return BadInput("ticks are out of order: expected tick {}, found tick {}",
                    first, ticks.first_tick());
  }
  if (ticks.hashes().empty()) return BadInput("the run of ticks has no hashes");
  const uint64_t last = first + ticks.hashes_size() - 1;
  if (last * replay.header.rules().tick_ms() > kMaxTakeMilliseconds) {
    return BadInput("tick {} is past the limit of 24 hours a take", last);
  }
  replay.hashes.insert(replay.hashes.end(), ticks.hashes().begin(),
                       ticks.hashes().end());

  for (v1::Input& input : *ticks.mutable_inputs()) {
    if (!replay.inputs.empty()) {
      const v1::Input& previous = replay.inputs.back();
      if (std::pair(input.tick(), input.id()) <=
          std::pair(previous.tick(), previous.id())) {
        return BadInput(
            "inputs are out of order: input {} at tick {} follows input {} at "
            "tick {}",
            input.id(), input.tick(), previous.id(), previous.tick());
      }
    }
    if (input.tick() < first || input.tick() > last) {
      return BadInput(
          "input {} at tick {} is outside the chunk's ticks {} to {}",
          input.id(), input.tick(), first, last);
    }
    replay.inputs.push_back(std::move(input));
  }
  return absl::OkStatus();
}

absl::Status TakeCheckpoint(v1::ReplayCheckpoint& checkpoint, Replay& replay) {
  if (checkpoint.tick() >= replay.hashes.size() ||
      (!replay.checkpoints.empty() &&
       checkpoint.tick() <= replay.checkpoints.back().tick())) {
    return BadInput("the checkpoint of tick {} is out of order",
                    checkpoint.tick());
  }
  replay.checkpoints.push_back(std::move(checkpoint));
  return absl::OkStatus();
}

absl::Status TakeEnd(const v1::ReplayEnd& end, Replay& replay) {
  if (replay.hashes.empty() || end.end_tick() != replay.end_tick()) {
    return BadInput("the end mark says tick {}, but {} ticks came before it",
                    end.end_tick(), replay.hashes.size());
  }
  replay.cut_short = false;
  return absl::OkStatus();
}

absl::Status TakeChunk(v1::ReplayChunk& chunk, Replay& replay) {
  if (!replay.header.has_rules()) return TakeHeader(chunk, replay);
  switch (chunk.content_case()) {
    case v1::ReplayChunk::kHeader:
      return BadInput("the replay has a second header");
    case v1::ReplayChunk::kTicks:
      return TakeTicks(*chunk.mutable_ticks(), replay);
    case v1::ReplayChunk::kCheckpoint:
      return TakeCheckpoint(*chunk.mutable_checkpoint(), replay);
    case v1::ReplayChunk::kEnd:
      return TakeEnd(chunk.end(), replay);
    case v1::ReplayChunk::CONTENT_NOT_SET:
      // An optional kind from a later Retake. A vital one raises the version.
      break;
  }
  return absl::OkStatus();
}

absl::Status AppendChunk(const v1::ReplayChunk& chunk, std::string& file) {
  ASSIGN_OR_RETURN(const std::string bytes, EncodeReplayChunk(chunk));
  file += bytes;
  return absl::OkStatus();
}

absl::Status AppendTicks(const Replay& replay, std::string& file) {
  auto input = replay.inputs.begin();
  for (size_t first = 0; first < replay.hashes.size();
       first += kTicksPerChunk) {
    const size_t end = std::min(first + kTicksPerChunk, replay.hashes.size());
    const auto hashes = std::span(replay.hashes).subspan(first, end - first);
    v1::ReplayChunk chunk;
    v1::ReplayTicks& ticks = *chunk.mutable_ticks();
    ticks.set_first_tick(first);
    ticks.mutable_hashes()->Add(hashes.begin(), hashes.end());
    // The last chunk takes whatever is left, so a stray input is refused.
    while (input != replay.inputs.end() &&
           (input->tick() < end || end == replay.hashes.size())) {
      *ticks.add_inputs() = *input++;
    }
    RETURN_IF_ERROR(AppendChunk(chunk, file));
  }
  return absl::OkStatus();
}

}  // namespace

bool LooksLikeReplay(std::string_view bytes) {
  return HasReplayPreamble(bytes);
}

absl::StatusOr<Replay> ParseReplay(std::string_view bytes) {
  ASSIGN_OR_RETURN(ReplayChunkReader reader, ReplayChunkReader::Open(bytes));
  Replay replay;
  replay.cut_short = true;
  while (replay.cut_short) {
    ASSIGN_OR_RETURN(std::optional<v1::ReplayChunk> chunk, reader.Next());
    if (!chunk) break;
    RETURN_IF_ERROR(At(reader.place(), TakeChunk(*chunk, replay)));
  }
  if (replay.hashes.empty()) {
    return Damaged("the replay is cut short at byte {}, before its first tick",
                   bytes.size());
  }
  if (!replay.cut_short && reader.bytes_left() > 0) {
    return BadInput("the replay ends at byte {}, but {} more bytes follow",
                    bytes.size() - reader.bytes_left(), reader.bytes_left());
  }
  return replay;
}

absl::StatusOr<std::string> SerializeReplay(const Replay& replay) {
  if (replay.hashes.empty()) return BadInput("a replay needs tick 0's hash");
  std::string file = ReplayPreamble();
  v1::ReplayChunk chunk;
  *chunk.mutable_header() = replay.header;
  RETURN_IF_ERROR(AppendChunk(chunk, file));
  RETURN_IF_ERROR(AppendTicks(replay, file));
  for (const v1::ReplayCheckpoint& checkpoint : replay.checkpoints) {
    *chunk.mutable_checkpoint() = checkpoint;
    RETURN_IF_ERROR(AppendChunk(chunk, file));
  }
  if (!replay.cut_short) {
    chunk.mutable_end()->set_end_tick(replay.end_tick());
    RETURN_IF_ERROR(AppendChunk(chunk, file));
  }
  // Never hand out a file that would be refused when it is needed.
  RETURN_IF_ERROR(At("cannot write the replay", ParseReplay(file).status()));
  return file;
}

}  // namespace retake
