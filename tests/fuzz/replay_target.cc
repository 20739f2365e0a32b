// Replay files, and their text form.

#include "common/byte_order.h"
#include "common/json/reader.h"
#include "common/json/writer.h"
#include "common/replay_chunks.h"
#include "common/replay_file.h"
#include "retake/v1/replay_text.pb.h"
#include "sim_server/game/advance.h"
#include "sim_server/game/describe.h"
#include "sim_server/game/validation.h"
#include "sim_server/replay/files/replay_text.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/frames.h"
#include "tests/fuzz/rules.h"
#include "tests/fuzz/target.h"
#include "tests/fuzz/village.h"

namespace retake::fuzz {
namespace {

constexpr Tick kReplayTicks = 8;

Replay VillageReplay() {
  Replay replay;
  *replay.header.mutable_rules() = BoundedGame().info().rules();
  *replay.header.mutable_scenario() = Village();
  replay.header.add_markers()->set_name("start");
  replay.header.add_expectations("never dead(hero)");
  replay.inputs = VillageInputs();
  replay.hashes = {Need(VillageAt(0)->Hash(), "the village has a hash")};
  v1::ReplayCheckpoint& checkpoint = replay.checkpoints.emplace_back();
  checkpoint.set_tick(kReplayTicks);
  checkpoint.set_state(
      Need(VillageAt(kReplayTicks, {.hashes = &replay.hashes})->Save(),
           "the village saves"));
  return replay;
}

std::vector<std::string> ReplaySeeds() {
  Replay replay = VillageReplay();
  std::vector<std::string> seeds = {Need(SerializeReplay(replay), "it saves"),
                                    Need(DumpReplay(replay), "it dumps")};
  // One that is still being recorded.
  replay.cut_short = true;
  v1::ReplayChunk notes;
  notes.mutable_notes()->set_note("The hero stands still.");
  seeds.push_back(Need(SerializeReplay(replay), "it saves") +
                  Need(EncodeReplayChunk(notes), "a chunk encodes"));
  return seeds;
}

std::vector<Frame> ChunksOf(std::string_view file) {
  constexpr size_t kHeadBytes = 20;
  std::vector<Frame> chunks;
  file.remove_prefix(std::min(file.size(), ReplayPreamble().size()));
  while (file.size() >= kHeadBytes) {
    std::string_view head = file;
    const std::string_view packed =
        file.substr(kHeadBytes, TakeBigEndian<uint32_t>(head));
    chunks.push_back({std::string(packed), TakeBigEndian<uint32_t>(head)});
    file.remove_prefix(kHeadBytes + packed.size());
  }
  return chunks;
}

std::string SealedReplay(const std::vector<Frame>& chunks) {
  std::string file = ReplayPreamble();
  for (const Frame& chunk : chunks) {
    std::string head;
    AppendBigEndian(static_cast<uint32_t>(chunk.packed.size()), head);
    AppendBigEndian(chunk.raw_bytes, head);
    AppendBigEndian(HashBytes(chunk.packed), head);
    AppendBigEndian(static_cast<uint32_t>(HashBytes(head)), head);
    file += head + chunk.packed;
  }
  return file;
}

void MutateReplay(std::string& input, Mutator& mutator) {
  Dice& dice = mutator.dice();
  if (!LooksLikeReplay(input)) {
    v1::ReplayText text;
    if (dice.OneIn(2) || !FromJson(input, text).ok())
      return mutator.Text(input);
    // The scenario has a target of its own.
    v1::Scenario scenario;
    scenario.Swap(text.mutable_header()->mutable_scenario());
    mutator.Fields(text);
    scenario.Swap(text.mutable_header()->mutable_scenario());
    input = ToJson(text, {.pretty = true});
    return;
  }
  if (dice.OneIn(12)) return mutator.Bytes(input);
  std::vector<Frame> chunks = ChunksOf(input);
  MutateFrames(chunks, mutator, [&](std::string& content) {
    v1::ReplayChunk chunk;
    if (dice.OneIn(3) || !chunk.ParseFromString(content)) {
      return mutator.Bytes(content);
    }
    mutator.Fields(chunk);
    content = chunk.SerializeAsString();
  });
  input = SealedReplay(chunks);
}

void PlayReplay(Replay replay) {
  v1::Scenario& scenario = *replay.header.mutable_scenario();
  if (scenario.uuid().empty()) scenario.set_uuid(Village().uuid());
  const auto revision = Admit(scenario, BoundedGame());
  if (!Accepted(revision)) return;
  for (const v1::Input& input : replay.inputs) {
    Describe(input);
    if (!Accepted(ValidateRecorded(input))) return;
  }
  const auto world =
      Need(BoundedGame().Init(*revision, {}), "a valid scenario starts");
  if (!Accepted(Advance(*world, std::min(replay.end_tick(), kReplayTicks),
                        replay.inputs))) {
    return;
  }
  ExerciseWorld(*world, *revision, 2);
  if (replay.checkpoints.empty()) return;
  const auto loaded =
      BoundedGame().Load(replay.checkpoints.back().state(), *revision);
  if (Accepted(loaded)) ExerciseWorld(**loaded, *revision, 2);
}

bool RunReplay(const std::string& input) {
  const bool binary = LooksLikeReplay(input);
  const auto replay = binary ? ParseReplay(input) : ParseReplayText(input);
  if (!Accepted(replay)) return false;
  // Only writing the file checks the order of what a text holds.
  const absl::StatusOr<std::string> file = SerializeReplay(*replay);
  if (binary) Need(file.status(), "a replay that was read can be written");
  if (!Accepted(file)) return false;
  Replay again = Need(ParseReplay(*file), "a written replay parses");
  Need(again.hashes == replay->hashes &&
           again.inputs.size() == replay->inputs.size() &&
           again.checkpoints.size() == replay->checkpoints.size() &&
           again.cut_short == replay->cut_short,
       "writing a replay loses nothing");
  if (HashBytes(input) % 4 == 0) {
    const absl::Status dumped = DumpReplay(again).status();
    if (!Accepted(dumped) && !binary)
      Need(dumped, "a text can be dumped again");
  }
  PlayReplay(std::move(again));
  return true;
}

}  // namespace

Target ReplayTarget() {
  return {"replay", ReplaySeeds, VillageSample, MutateReplay, RunReplay};
}

}  // namespace retake::fuzz
