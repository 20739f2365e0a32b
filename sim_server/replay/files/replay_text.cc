#include "sim_server/replay/files/replay_text.h"

#include <algorithm>
#include <span>
#include <utility>

#include "common/json/reader.h"
#include "common/json/writer.h"
#include "common/limits.h"
#include "common/status.h"
#include "common/text.h"
#include "retake/v1/replay_text.pb.h"

namespace retake {
namespace {

constexpr uint32_t kReplayTextVersion = 1;
// The JSON form lays a list out as a square, so these make lines of five.
constexpr size_t kHashesPerRun = 25;

v1::ReplayText TextFormOf(const Replay& replay) {
  v1::ReplayText text;
  text.set_retake_replay(kReplayTextVersion);
  text.set_cut_short(replay.cut_short);
  text.mutable_inputs()->Add(replay.inputs.begin(), replay.inputs.end());
  *text.mutable_header() = replay.header;
  for (std::span rest(replay.hashes); !rest.empty();) {
    const auto hashes = rest.first(std::min(kHashesPerRun, rest.size()));
    v1::ReplayText::Run& run = *text.add_ticks();
    run.set_from(replay.hashes.size() - rest.size());
    run.mutable_hashes()->Add(hashes.begin(), hashes.end());
    rest = rest.subspan(hashes.size());
  }
  text.mutable_checkpoints()->Add(replay.checkpoints.begin(),
                                  replay.checkpoints.end());
  return text;
}

absl::StatusOr<v1::ReplayText> ReadTextForm(std::string_view bytes) {
  if (LooksLikeReplay(bytes)) {
    return BadInput("this is a replay already; `dump` writes the text form");
  }
  ASSIGN_OR_RETURN(const std::string json, DecodeText(bytes));
  if (json.find_first_not_of(" \t\r\n") == std::string::npos) {
    return BadInput("the file is empty");
  }
  v1::ReplayText text;
  const absl::Status parsed = FromJson(json, text);
  // A newer file may fail to parse, and its version explains that best.
  if (text.retake_replay() > kReplayTextVersion) {
    return BadInput(
        "text format {} is newer than this program's {}; upgrade Retake",
        text.retake_replay(), kReplayTextVersion);
  }
  RETURN_IF_ERROR(parsed);
  if (text.retake_replay() == 0) {
    return BadInput(
        "not a dumped replay: it lacks the key \"retake_replay\": {}",
        kReplayTextVersion);
  }
  return text;
}

absl::Status TakeTextInputs(v1::ReplayText& text, Replay& replay) {
  uint64_t last_id = 0;
  for (const v1::Input& input : text.inputs()) {
    last_id = std::max(last_id, input.id());
  }
  bool numbering = false;
  for (v1::Input& input : *text.mutable_inputs()) {
    if (input.tick() > replay.end_tick()) {
      return BadInput("inputs.{}.tick: {} is past the last tick, {}",
                      replay.inputs.size(), input.tick(), replay.end_tick());
    }
    // A file may number from 0, so the first input keeps that id.
    if (std::exchange(numbering, true) && input.id() == 0)
      input.set_id(++last_id);
    replay.inputs.push_back(std::move(input));
  }
  std::ranges::stable_sort(replay.inputs, {}, [](const v1::Input& input) {
    return std::pair(input.tick(), input.id());
  });
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::string> DumpReplay(const Replay& replay) {
  std::string json =
      ToJson(TextFormOf(replay), {.pretty = true, .negative_zero = true}) +
      '\n';
  if (json.size() > kMaxFileBytes) {
    return BadInput("as text it is over the limit of {} MiB a file",
                    kMaxFileBytes >> 20);
  }
  ASSIGN_OR_RETURN(const std::string original, SerializeReplay(replay));
  const absl::StatusOr<Replay> again = ParseReplayText(json);
  if (!again.ok() || SerializeReplay(*again).value_or("") != original ||
      replay.unknown_chunks > 0) {
    return BadInput(
        "it holds something that this Retake cannot write as text; if a newer "
        "Retake made it, dump it with that one");
  }
  return json;
}

absl::StatusOr<Replay> ParseReplayText(std::string_view bytes) {
  ASSIGN_OR_RETURN(v1::ReplayText text, ReadTextForm(bytes));
  Replay replay;
  replay.cut_short = text.cut_short();
  replay.header = std::move(*text.mutable_header());
  for (int i = 0; i < text.ticks_size(); ++i) {
    const v1::ReplayText::Run& run = text.ticks(i);
    if (run.from() != replay.hashes.size()) {
      return BadInput("ticks.{}.from: expected tick {}, found tick {}", i,
                      replay.hashes.size(), run.from());
    }
    replay.hashes.insert(replay.hashes.end(), run.hashes().begin(),
                         run.hashes().end());
  }
  if (replay.hashes.empty()) return BadInput("ticks: tick 0's hash is missing");
  RETURN_IF_ERROR(TakeTextInputs(text, replay));
  for (v1::ReplayCheckpoint& checkpoint : *text.mutable_checkpoints()) {
    replay.checkpoints.push_back(std::move(checkpoint));
  }
  return replay;
}

}  // namespace retake
