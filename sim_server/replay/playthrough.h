#ifndef SIM_SERVER_REPLAY_PLAYTHROUGH_H_
#define SIM_SERVER_REPLAY_PLAYTHROUGH_H_

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "common/replay_file.h"
#include "sim_server/game/game.h"

namespace retake {

// Errors do not name the file, unless it cannot be read.
absl::StatusOr<Replay> ReadReplayFile(const std::filesystem::path& file);

// Validates a replay's scenario and inputs, and gives the scenario. Fails with
// kFailedPrecondition if the replay is of another game.
absl::StatusOr<RevisionPtr> AdmitReplay(const Replay& replay, const Game& game);

// Fails with kFailedPrecondition unless hashes made under `recorded` can be
// compared with those of `ours`.
absl::Status CheckSameRules(const v1::Rules& recorded, const v1::Rules& ours);

absl::StatusOr<std::vector<v1::Field>> FieldsOfCheckpoint(
    const v1::ReplayCheckpoint& checkpoint, const RevisionPtr& revision,
    const Game& game);

// A recording being played. Between calls, the world is the true state of its
// tick: that tick's interventions have been applied.
class Playthrough {
 public:
  // `inputs` are sorted by tick, and must outlive the result.
  static absl::StatusOr<Playthrough> Start(const Game& game,
                                           const RevisionPtr& revision,
                                           std::span<const v1::Input> inputs);

  const World& world() const { return *world_; }
  Tick tick() const { return world_->tick(); }
  // All so far, by tick.
  const std::vector<v1::Event>& events() const { return events_; }

  // Goes forwards to `tick`. `arrived` sees that tick's state from before its
  // interventions, which is what a checkpoint holds. After an error, only the
  // events are of use.
  absl::Status PlayTo(
      Tick tick,
      const std::function<absl::Status(const World&)>& arrived = nullptr);

 private:
  Playthrough() = default;

  std::unique_ptr<World> world_;
  std::span<const v1::Input> inputs_;
  std::vector<v1::Event> events_;
};

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_PLAYTHROUGH_H_
