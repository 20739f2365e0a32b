#include "sim_server/replay/verify/playback.h"

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "common/ids.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/advance.h"
#include "sim_server/game/field_diff.h"
#include "sim_server/replay/field_mismatches.h"
#include "sim_server/replay/playthrough.h"
#include "sim_server/replay/reports/outcomes.h"

namespace retake {
namespace {

// Each part pays for loading a state.
constexpr Tick kShortestPartTicks = 100;
constexpr Tick kMostPartsOfAReplay = 64;

// Null if there is none.
const v1::ReplayCheckpoint* FirstCheckpointFrom(const Replay& replay,
                                                Tick tick) {
  const auto found = std::ranges::lower_bound(replay.checkpoints, tick, {},
                                              &v1::ReplayCheckpoint::tick);
  return found == replay.checkpoints.end() ? nullptr : &*found;
}

// The first part never trusts a checkpoint, even one of tick 0.
absl::StatusOr<std::unique_ptr<World>> StartOfPart(const Replay& replay,
                                                   const Game& game,
                                                   const RevisionPtr& revision,
                                                   ReplayPart part) {
  return part.from == 0
             ? game.Init(revision, {})
             : game.Load(FirstCheckpointFrom(replay, part.from)->state(),
                         revision);
}

class PartChecker {
 public:
  PartChecker(const Replay& replay, ReplayPart part)
      : replay_(replay), part_(part) {
    if (part.from == 0) return;
    // The part before ends with this tick.
    verdict_.set_ticks_checked(part.from + 1);
    verdict_.set_final_hash(replay.hashes[part.from]);
  }

  v1::Verdict Check(const Game& game, const RevisionPtr& revision,
                    const TickReporter& reporter) {
    const auto world = StartOfPart(replay_, game, revision, part_);
    const absl::Status played =
        world.ok() ? Play(**world, reporter) : world.status();
    if (!played.ok()) {
      BlameGame(played, replay_.header.rules().tick_ms(), verdict_);
    } else if (!verdict_.has_failure_tick()) {
      Pass();
    }
    return verdict_;
  }

 private:
  // One tick at a time, so that the parent knows where a crash happens.
  absl::Status Play(World& world, const TickReporter& reporter) {
    for (Tick tick = part_.from;; ++tick) {
      RETURN_IF_ERROR(CheckTick(world, tick));
      // A recording that stopped the game ends with the input that did it, so
      // the last part takes one step more.
      const bool next_part = tick == part_.to && tick != replay_.end_tick();
      if (verdict_.has_failure_tick() || next_part) return absl::OkStatus();
      reporter(tick);
      std::vector<v1::Input> orders;
      for (const auto& input : InputsBetween(replay_.inputs, tick, tick + 1)) {
        if (input.has_order()) orders.push_back(input);
      }
      RETURN_IF_ERROR(world.Step(1, orders, {}));
      if (tick == part_.to) return absl::OkStatus();
    }
  }

  // A checkpoint is from before a tick's interventions, and a hash from after.
  absl::Status CheckTick(World& world, Tick tick) {
    ASSIGN_OR_RETURN(const bool true_checkpoint,
                     CheckpointMatches(world, tick));
    RETURN_IF_ERROR(ApplyInterventions(world, replay_.inputs));
    ASSIGN_OR_RETURN(const uint64_t hash, world.Hash());
    verdict_.set_ticks_checked(tick + 1);
    verdict_.set_final_hash(hash);
    if (!true_checkpoint) verdict_.set_false_checkpoint(tick);
    if (hash != replay_.hashes[tick]) {
      verdict_.set_first_divergence(tick);
      Fail(v1::OUTCOME_DIVERGED, tick,
           fmt::format("first differs at {}: the replay has hash {}, the game "
                       "gives {}",
                       When(tick), Hex(replay_.hashes[tick]), Hex(hash)));
    } else if (!true_checkpoint) {
      Fail(v1::OUTCOME_DIVERGED, tick,
           fmt::format("the checkpoint at {} is not the state that the game "
                       "gives, though all hashes up to there match",
                       When(tick)));
    }
    return absl::OkStatus();
  }

  // True where there is none. Equal states save as equal bytes.
  absl::StatusOr<bool> CheckpointMatches(const World& world, Tick tick) const {
    const v1::ReplayCheckpoint* checkpoint = FirstCheckpointFrom(replay_, tick);
    if (checkpoint == nullptr || checkpoint->tick() != tick) return true;
    ASSIGN_OR_RETURN(const std::string state, world.Save());
    return state == checkpoint->state();
  }

  void Fail(v1::Outcome outcome, Tick tick, const std::string& message) {
    verdict_.set_failure_tick(tick);
    SetOutcome(verdict_, outcome, message);
  }

  void Pass() {
    if (replay_.cut_short && part_.to == replay_.end_tick()) {
      SetOutcome(verdict_, v1::OUTCOME_CUT_SHORT,
                 fmt::format("the file is cut short after {}; all hashes up to "
                             "there match",
                             When(part_.to)));
    } else {
      SetOutcome(verdict_, v1::OUTCOME_VERIFIED,
                 fmt::format("every hash matches, up to {} at {}",
                             Hex(verdict_.final_hash()), When(part_.to)));
    }
  }

  std::string When(Tick tick) const {
    return TickAndClock(tick, replay_.header.rules().tick_ms());
  }

  const Replay& replay_;
  ReplayPart part_;
  v1::Verdict verdict_;
};

absl::StatusOr<std::vector<FieldDifference>> DifferencesAtCheckpoint(
    const Replay& replay, const Game& game, ReplayPart part,
    const v1::ReplayCheckpoint& checkpoint, const TickReporter& reporter) {
  ASSIGN_OR_RETURN(const RevisionPtr revision, AdmitReplay(replay, game));
  ASSIGN_OR_RETURN(const auto stored, game.Load(checkpoint.state(), revision));
  ASSIGN_OR_RETURN(const auto world, StartOfPart(replay, game, revision, part));
  for (Tick tick = part.from; tick < checkpoint.tick(); ++tick) {
    reporter(tick);
    RETURN_IF_ERROR(Advance(*world, tick + 1, replay.inputs));
  }
  ASSIGN_OR_RETURN(const auto recorded, stored->Fields());
  ASSIGN_OR_RETURN(const auto played, world->Fields());
  return DiffFields(recorded, played);
}

}  // namespace

std::vector<ReplayPart> SplitAtCheckpoints(const Replay& replay) {
  const Tick end = replay.end_tick();
  const Tick shortest =
      std::max(kShortestPartTicks, end / kMostPartsOfAReplay + 1);
  std::vector<ReplayPart> parts = {{0, end}};
  for (const v1::ReplayCheckpoint& checkpoint : replay.checkpoints) {
    const Tick cut = checkpoint.tick();
    if (cut - parts.back().from < shortest || end - cut < shortest) continue;
    parts.back().to = cut;
    parts.push_back({cut, end});
  }
  return parts;
}

absl::StatusOr<v1::Verdict> VerifyParts(const Replay& replay, const Game& game,
                                        std::span<const ReplayPart> parts,
                                        const TickReporter& reporter) {
  RETURN_IF_ERROR(CheckSameRules(replay.header.rules(), game.info().rules()));
  ASSIGN_OR_RETURN(const RevisionPtr revision, AdmitReplay(replay, game));
  v1::Verdict verdict;
  for (const ReplayPart& part : parts) {
    if (part.from > 0) reporter(part.from);
    verdict = PartChecker(replay, part).Check(game, revision, reporter);
    if (!verdict.ok()) break;
  }
  return verdict;
}

v1::Verdict NameDifferingFields(const Replay& replay, const Game& game,
                                ReplayPart part, v1::Verdict diverged,
                                const TickReporter& reporter) {
  // All earlier ones matched, and so did this tick's unless it is named.
  const v1::ReplayCheckpoint* checkpoint = FirstCheckpointFrom(
      replay,
      diverged.failure_tick() + (diverged.has_false_checkpoint() ? 0 : 1));
  if (checkpoint == nullptr) {
    *diverged.mutable_message() +=
        "; no later checkpoint has fields to compare";
    return diverged;
  }
  const std::string when =
      TickAndClock(checkpoint->tick(), replay.header.rules().tick_ms());
  const auto differences =
      DifferencesAtCheckpoint(replay, game, part, *checkpoint, reporter);
  if (!differences.ok()) {
    *diverged.mutable_message() +=
        fmt::format("; the fields at {} cannot be compared: {}", when,
                    Printable(MessageOf(differences.status())));
    return diverged;
  }
  if (differences->empty()) {
    *diverged.mutable_message() += "; no field differs at " + when;
  }
  diverged.set_fields_tick(checkpoint->tick());
  AddMismatches(*differences, diverged);
  return diverged;
}

}  // namespace retake
