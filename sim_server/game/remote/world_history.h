#ifndef SIM_SERVER_GAME_REMOTE_WORLD_HISTORY_H_
#define SIM_SERVER_GAME_REMOTE_WORLD_HISTORY_H_

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "common/units.h"
#include "sim_server/game/remote/game_link.h"

namespace retake {

// So that no call takes long enough to count as a hang.
inline constexpr Tick kMostTicksPerCall = 50;

// The calls that make a world: Init or Load, and the changes since.
class WorldHistory {
 public:
  explicit WorldHistory(RevisionPtr revision)
      : revision_(std::move(revision)) {}
  WorldHistory(RevisionPtr revision, std::string state)
      : revision_(std::move(revision)),
        state_(std::make_shared<std::string>(std::move(state))) {}

  void Add(v1::StepRequest step);
  void Add(v1::InterveneRequest edit) {
    changes_.emplace_back(std::move(edit));
  }
  void AddPatch(RevisionPtr next) { changes_.emplace_back(std::move(next)); }

  // Makes the world under that number, and gives its tick. `init` gets what
  // Init did, if it was called.
  absl::StatusOr<Tick> Perform(GameLink& link, uint32_t world,
                               v1::Effects* init = nullptr) const;

 private:
  absl::StatusOr<Tick> Begin(GameLink& link, uint32_t world,
                             v1::Effects* init) const;

  RevisionPtr revision_;
  // Null for Init.
  std::shared_ptr<const std::string> state_;
  std::vector<std::variant<v1::StepRequest, v1::InterveneRequest, RevisionPtr>>
      changes_;
};

absl::Status CallPatch(GameLink& link, uint32_t world, const Revision& next);

}  // namespace retake

#endif  // SIM_SERVER_GAME_REMOTE_WORLD_HISTORY_H_
