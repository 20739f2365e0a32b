#ifndef SIM_SERVER_SESSION_REPLAYS_EXPORTING_H_
#define SIM_SERVER_SESSION_REPLAYS_EXPORTING_H_

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/replay_file.h"
#include "retake/v1/session.pb.h"
#include "sim_server/session/saving.h"
#include "sim_server/timeline/frozen_take.h"

// Turning the current take into a replay.
namespace retake {

// Checkpoints that nobody asked for lie at least this far apart, and together
// stay well below the limit on a file.
inline constexpr uint32_t kUsualCheckpointGapMs = 30'000;
inline constexpr size_t kUsualCheckpointBytes = size_t{128} << 20;

// Empty leaves the choice to the server, and 0 means none.
std::optional<Tick> CheckpointIntervalOf(const v1::ExportRequest& request);

// Refuses unless the take is valid up to `last`.
absl::Status CheckExportable(const Workspace& space, Tick last);
// For the take up to `last`. It lacks the scenario, which is slow to copy.
v1::ReplayHeader HeaderFor(const Workspace& space, Tick last);
// The orders, interventions and views of the ticks in [first, last], in order.
std::vector<v1::Input> RecordedBetween(const Take& take, Tick first, Tick last);

// A replay or saved game, taken on the session's thread and written on another.
class TakeExport {
 public:
  static absl::StatusOr<TakeExport> Of(Workspace& space,
                                       const v1::ExportRequest& request);

  absl::StatusOr<OutgoingFile> Write(const Pulse& pulse) &&;

 private:
  TakeExport() = default;

  absl::Status AddCheckpoints(const Pulse& pulse);
  // The ticks before the end that get a checkpoint.
  std::vector<Tick> EarlierCheckpoints(size_t state_bytes) const;

  std::unique_ptr<FrozenTake> take_;
  Replay replay_;
  std::string receipt_;
  std::optional<Tick> interval_;
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_REPLAYS_EXPORTING_H_
