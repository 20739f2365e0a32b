#include "sim_server/replay/verify/playback.h"

#include <algorithm>
#include <vector>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/advance.h"
#include "sim_server/game/validation.h"

namespace retake {
namespace {

constexpr Tick kTicksPerStride = 200;

absl::Status CheckSameGame(const v1::Rules& recorded, const v1::Rules& ours) {
  if (recorded.game() != ours.game()) {
    return Refused("recorded by the game {}, and this is {}",
                   Quoted(recorded.game()), Quoted(ours.game()));
  }
  return absl::OkStatus();
}

absl::Status CheckSameRules(const v1::Rules& recorded, const v1::Rules& ours) {
  RETURN_IF_ERROR(CheckSameGame(recorded, ours));
  if (recorded.version() != ours.version()) {
    return Refused(
        "recorded under rules version {}, and this build has version {}, so "
        "its hashes cannot be compared; verify it with the build that made it",
        recorded.version(), ours.version());
  }
  if (recorded.tick_ms() != ours.tick_ms()) {
    return BadInput("its ticks last {} ms, but those of its rules last {} ms",
                    recorded.tick_ms(), ours.tick_ms());
  }
  return absl::OkStatus();
}

class HashChecker {
 public:
  explicit HashChecker(const Replay& replay)
      : replay_(replay), checkpoints_(replay.checkpoints) {
    for (const v1::Input& input : replay.inputs) {
      (input.has_order() ? orders_ : interventions_).push_back(input);
    }
  }

  Playback Play(const Game& game, const RevisionPtr& revision,
                const std::function<void(Tick)>& reached) {
    const auto world = game.Init(revision, {});
    playback_.game_error =
        world.ok() ? PlayToEnd(**world, reached) : world.status();
    return playback_;
  }

 private:
  // A file's hashes are from after a tick's interventions, and Advance's from
  // before. So each stride ends at an intervention or a checkpoint, and is
  // hashed here.
  absl::Status PlayToEnd(World& world,
                         const std::function<void(Tick)>& reached) {
    while (true) {
      ASSIGN_OR_RETURN(const bool true_checkpoint, CheckpointMatches(world));
      RETURN_IF_ERROR(ApplyInterventions(world, interventions_));
      ASSIGN_OR_RETURN(const uint64_t hash, world.Hash());
      if (!NextMatches(hash)) return absl::OkStatus();
      if (!true_checkpoint) playback_.false_checkpoint = world.tick();
      if (!true_checkpoint || world.tick() == replay_.end_tick()) {
        return absl::OkStatus();
      }
      if (reached) reached(world.tick());

      const Tick stop = EndOfStride(world.tick());
      std::vector<uint64_t> hashes;
      const absl::Status stepped =
          Advance(world, stop, orders_, {.hashes = &hashes});
      for (const uint64_t passed : hashes) {
        if (playback_.ticks_checked == stop) break;
        if (!NextMatches(passed)) return absl::OkStatus();
      }
      RETURN_IF_ERROR(stepped);
      if (playback_.ticks_checked != stop || world.tick() != stop) {
        return Internal("the game did not report a hash for every tick");
      }
    }
  }

  Tick EndOfStride(Tick from) const {
    Tick limit = std::min(from + kTicksPerStride, replay_.end_tick());
    if (!checkpoints_.empty())
      limit = std::min(limit, checkpoints_.front().tick());
    const auto ahead = InputsBetween(interventions_, from + 1, limit);
    return ahead.empty() ? limit : ahead.front().tick();
  }

  // True where there is none. Equal states save as equal bytes.
  absl::StatusOr<bool> CheckpointMatches(const World& world) {
    if (checkpoints_.empty() || checkpoints_.front().tick() != world.tick())
      return true;
    ASSIGN_OR_RETURN(const std::string state, world.Save());
    const bool matches = state == checkpoints_.front().state();
    checkpoints_ = checkpoints_.subspan(1);
    return matches;
  }

  bool NextMatches(uint64_t hash) {
    const Tick tick = playback_.ticks_checked++;
    playback_.final_hash = hash;
    if (hash != replay_.hashes[tick]) playback_.first_divergence = tick;
    return !playback_.first_divergence;
  }

  const Replay& replay_;
  // Those not yet reached.
  std::span<const v1::ReplayCheckpoint> checkpoints_;
  std::vector<v1::Input> orders_;
  std::vector<v1::Input> interventions_;
  Playback playback_;
};

}  // namespace

absl::StatusOr<RevisionPtr> AdmitReplay(const Replay& replay,
                                        const Game& game) {
  RETURN_IF_ERROR(CheckSameGame(replay.header.rules(), game.info().rules()));
  // Not Admit: today's built-in templates must not leak into an old recording.
  RevisionPtr revision = Revision::From(replay.header.scenario());
  RETURN_IF_ERROR(At("its scenario", Validate(*revision, nullptr, game)));
  for (const v1::Input& input : replay.inputs) {
    if (const absl::Status status = ValidateRecorded(input); !status.ok()) {
      return At(fmt::format("input {} at tick {}", input.id(), input.tick()),
                status);
    }
  }
  return revision;
}

absl::StatusOr<Playback> PlayReplay(const Replay& replay, const Game& game,
                                    const std::function<void(Tick)>& reached) {
  RETURN_IF_ERROR(CheckSameRules(replay.header.rules(), game.info().rules()));
  ASSIGN_OR_RETURN(const RevisionPtr revision, AdmitReplay(replay, game));
  return HashChecker(replay).Play(game, revision, reached);
}

}  // namespace retake
