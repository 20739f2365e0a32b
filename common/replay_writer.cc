#include "common/replay_writer.h"

#include <algorithm>

#include "common/replay_chunks.h"
#include "common/status.h"

namespace retake {
namespace {

// A cut file loses at most this many of the ticks that were written.
constexpr size_t kTicksPerChunk = 100;

}  // namespace

absl::StatusOr<ReplayWriter> ReplayWriter::Begin(
    const v1::ReplayHeader& header) {
  ReplayWriter writer;
  writer.bytes_ = ReplayPreamble();
  v1::ReplayChunk chunk;
  *chunk.mutable_header() = header;
  RETURN_IF_ERROR(writer.Append(chunk));
  return writer;
}

absl::Status ReplayWriter::AddTicks(std::span<const uint64_t> hashes,
                                    std::span<const v1::Input> inputs) {
  while (!hashes.empty() || !inputs.empty()) {
    const auto run = hashes.first(std::min(kTicksPerChunk, hashes.size()));
    hashes = hashes.subspan(run.size());
    v1::ReplayChunk chunk;
    v1::ReplayTicks& ticks = *chunk.mutable_ticks();
    ticks.set_first_tick(ticks_);
    ticks.mutable_hashes()->Add(run.begin(), run.end());
    ticks_ += run.size();
    // The last chunk takes whatever is left, so a reader sees a stray input.
    while (!inputs.empty() &&
           (inputs.front().tick() < ticks_ || hashes.empty())) {
      *ticks.add_inputs() = inputs.front();
      inputs = inputs.subspan(1);
    }
    RETURN_IF_ERROR(Append(chunk));
  }
  return absl::OkStatus();
}

absl::Status ReplayWriter::AddCheckpoint(v1::ReplayCheckpoint checkpoint) {
  v1::ReplayChunk chunk;
  *chunk.mutable_checkpoint() = std::move(checkpoint);
  return Append(chunk);
}

absl::Status ReplayWriter::AddNotes(v1::ReplayNotes notes) {
  v1::ReplayChunk chunk;
  *chunk.mutable_notes() = std::move(notes);
  return Append(chunk);
}

absl::Status ReplayWriter::End() {
  if (ticks_ == 0) return BadInput("a replay needs tick 0's hash");
  v1::ReplayChunk chunk;
  chunk.mutable_end()->set_end_tick(ticks_ - 1);
  return Append(chunk);
}

absl::Status ReplayWriter::Append(const v1::ReplayChunk& chunk) {
  ASSIGN_OR_RETURN(const std::string encoded, EncodeReplayChunk(chunk));
  bytes_ += encoded;
  return absl::OkStatus();
}

}  // namespace retake
