#include "common/replay_file.h"

#include <utility>

#include "common/limits.h"
#include "common/replay_chunks.h"
#include "common/replay_writer.h"
#include "common/status.h"

namespace retake {
namespace {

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
  if (ticks.hashes().empty() && (first == 0 || ticks.inputs().empty())) {
    return BadInput("the run of ticks has no hashes");
  }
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
    // A tick's orders are given after its hash exists, and leave it true.
    const bool late =
        uint64_t{input.tick()} + 1 == first && !input.has_intervention();
    if ((input.tick() < first && !late) || input.tick() > last) {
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

void TakeNotes(v1::ReplayNotes& notes, v1::ReplayHeader& header) {
  header.mutable_markers()->Swap(notes.mutable_markers());
  header.mutable_note()->swap(*notes.mutable_note());
  header.mutable_expectations()->Swap(notes.mutable_expectations());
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
    case v1::ReplayChunk::kNotes:
      TakeNotes(*chunk.mutable_notes(), replay.header);
      break;
    case v1::ReplayChunk::kEnd:
      return TakeEnd(chunk.end(), replay);
    case v1::ReplayChunk::CONTENT_NOT_SET:
      // An optional kind from a later Retake. A vital one raises the version.
      ++replay.unknown_chunks;
      break;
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
  ASSIGN_OR_RETURN(ReplayWriter writer, ReplayWriter::Begin(replay.header));
  RETURN_IF_ERROR(writer.AddTicks(replay.hashes, replay.inputs));
  for (const v1::ReplayCheckpoint& checkpoint : replay.checkpoints) {
    RETURN_IF_ERROR(writer.AddCheckpoint(checkpoint));
  }
  if (!replay.cut_short) RETURN_IF_ERROR(writer.End());
  std::string file = writer.TakeBytes();
  // Never hand out a file that would be refused when it is needed.
  RETURN_IF_ERROR(At("cannot write the replay", ParseReplay(file).status()));
  return file;
}

}  // namespace retake
