#include "sim_server/replay/rebaseline/renewal.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/field_diff.h"
#include "sim_server/game/validation.h"
#include "sim_server/replay/expect/trial.h"
#include "sim_server/replay/field_mismatches.h"
#include "sim_server/replay/playthrough.h"
#include "sim_server/replay/rebaseline/replay_draft.h"
#include "sim_server/replay/rebaseline/rerecord.h"

namespace retake {
namespace {

// A replay and the scenario in it.
struct Edition {
  const Replay& replay;
  RevisionPtr revision;
};

void NoteChangedHashes(const Replay& old, const Replay& fresh,
                       Renewal& renewal) {
  size_t changed = 0;
  for (Tick tick = 0; tick <= old.end_tick(); ++tick) {
    if (old.hashes[tick] == fresh.hashes[tick]) continue;
    if (changed++ == 0) renewal.verdict.set_first_divergence(tick);
  }
  if (changed == 0) return;
  renewal.changes.push_back(
      fmt::format("{} of {}, from {}", changed,
                  Counted(old.hashes.size(), "hash", "hashes"),
                  TickAndClock(renewal.verdict.first_divergence(),
                               old.header.rules().tick_ms())));
}

void NoteChangedCheckpoints(const Edition& old, const Edition& fresh,
                            const Game& game, Renewal& renewal) {
  const auto& stored = old.replay.checkpoints;
  std::vector<size_t> changed;
  for (size_t i = 0; i < stored.size(); ++i) {
    if (stored[i].state() != fresh.replay.checkpoints[i].state()) {
      changed.push_back(i);
    }
  }
  if (changed.empty()) return;
  renewal.changes.push_back(
      fmt::format("{} of {}", changed.size(),
                  Counted(stored.size(), "checkpoint", "checkpoints")));
  // Today's game may not read a state of older rules.
  const auto then = FieldsOfCheckpoint(stored[changed[0]], old.revision, game);
  const auto now = FieldsOfCheckpoint(fresh.replay.checkpoints[changed[0]],
                                      fresh.revision, game);
  if (!then.ok() || !now.ok()) return;
  renewal.verdict.set_fields_tick(stored[changed[0]].tick());
  AddMismatches(DiffFields(*then, *now), renewal.verdict);
}

void NoteChanges(const Edition& old, const Edition& fresh, const Game& game,
                 Renewal& renewal) {
  const uint32_t old_version = old.replay.header.rules().version();
  const uint32_t version = fresh.replay.header.rules().version();
  if (old_version != version) {
    renewal.changes.push_back(
        fmt::format("the rules version, from {} to {}", old_version, version));
  }
  if (old.revision->digest() != fresh.revision->digest()) {
    renewal.changes.emplace_back("the scenario");
  }
  NoteChangedHashes(old.replay, fresh.replay, renewal);
  NoteChangedCheckpoints(old, fresh, game, renewal);
  if (old.replay.cut_short)
    renewal.changes.emplace_back("the missing end mark");
}

}  // namespace

std::string Renewal::Encode() const {
  // MessagePack takes any bytes as a string.
  std::string bytes;
  nlohmann::json::to_msgpack(
      nlohmann::json::array(
          {verdict.SerializeAsString(), changes, digest, file, other_scenario}),
      bytes);
  return bytes;
}

absl::StatusOr<Renewal> Renewal::Decode(std::string_view bytes) {
  const auto parts = nlohmann::json::from_msgpack(bytes, /*strict=*/true,
                                                  /*allow_exceptions=*/false);
  Renewal renewal;
  if (!parts.is_array() ||
      !renewal.verdict.ParseFromString(parts.at(0).get<std::string>())) {
    return Internal("the child's answer cannot be read");
  }
  parts.at(1).get_to(renewal.changes);
  parts.at(2).get_to(renewal.digest);
  parts.at(3).get_to(renewal.file);
  parts.at(4).get_to(renewal.other_scenario);
  return renewal;
}

absl::StatusOr<Renewal> Renew(const std::filesystem::path& file,
                              const Game& game, const RenewalPlan& plan,
                              const TickReporter& reporter) {
  ASSIGN_OR_RETURN(const ReplayDraft draft, ReplayDraft::Read(file));
  const Replay& old = draft.replay;
  if (old.cut_short && !plan.finish) {
    return Refused("it is cut short; give --finish to end it at {}",
                   TickAndClock(old.end_tick(), old.header.rules().tick_ms()));
  }
  ASSIGN_OR_RETURN(const RevisionPtr own, AdmitReplay(old, game));
  RevisionPtr revision = own;
  std::optional<v1::Scenario> scenario = plan.scenario;
  if (scenario) {
    // A random one would make every run a change.
    if (scenario->uuid().empty())
      scenario->set_uuid(old.header.scenario().uuid());
    const absl::StatusOr<RevisionPtr> admitted = Admit(*scenario, game);
    RETURN_IF_ERROR(At("the new scenario", admitted.status()));
    revision = *admitted;
  }

  Replay fresh = old;
  fresh.cut_short = false;
  Renewal renewal;
  renewal.digest = draft.digest;
  renewal.other_scenario =
      revision->unlogged_statics().uuid() != old.header.scenario().uuid();
  // The caller decides about another scenario, on which no impact can be told.
  renewal.verdict =
      TestReplay(fresh, game,
                 {.scenario = scenario ? &*scenario : nullptr,
                  .any_scenario = true,
                  .compare = plan.compare && !renewal.other_scenario},
                 reporter);
  if (renewal.verdict.outcome() == v1::OUTCOME_GAME_FAILED ||
      renewal.verdict.outcome() == v1::OUTCOME_CRASHED)
    return renewal;
  ASSIGN_OR_RETURN(fresh, Rerecord(std::move(fresh), game, revision, reporter));
  NoteChanges({old, own}, {fresh, revision}, game, renewal);
  ASSIGN_OR_RETURN(renewal.file, SerializeReplay(fresh));
  return renewal;
}

}  // namespace retake
