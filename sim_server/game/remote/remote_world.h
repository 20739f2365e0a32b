#ifndef SIM_SERVER_GAME_REMOTE_REMOTE_WORLD_H_
#define SIM_SERVER_GAME_REMOTE_REMOTE_WORLD_H_

#include <memory>
#include <string>
#include <vector>

#include "sim_server/game/game.h"
#include "sim_server/game/remote/supervisor.h"
#include "sim_server/game/remote/world_history.h"

namespace retake {

// A world in the game's process. It remembers how it came about, so it outlives
// that process: the next one is brought to the same state.
class RemoteWorld final : public World {
 public:
  static absl::StatusOr<std::unique_ptr<World>> Init(
      Supervisor& game, const RevisionPtr& revision, const Report& report);
  static absl::StatusOr<std::unique_ptr<World>> Load(
      Supervisor& game, std::string state, const RevisionPtr& revision);

  RemoteWorld(Supervisor& game, const RevisionPtr& revision);
  RemoteWorld(const RemoteWorld&) = delete;
  RemoteWorld& operator=(const RemoteWorld&) = delete;
  ~RemoteWorld() override { game_.ReturnWorldNumber(number_); }

  Tick tick() const override { return tick_; }
  absl::Status Step(Tick ticks, std::span<const v1::Input> orders,
                    const Report& report) override;
  absl::Status Intervene(const v1::WorldEdit& edit,
                         const Report& report) override;
  absl::Status Patch(const RevisionPtr& next) override;
  absl::StatusOr<std::unique_ptr<World>> Clone() const override;
  absl::StatusOr<std::string> Save() const override;
  absl::StatusOr<uint64_t> Hash() const override;
  absl::StatusOr<v1::Scene> Render() const override;
  absl::StatusOr<std::vector<v1::Field>> Fields() const override {
    return FieldsUnder("");
  }
  absl::StatusOr<std::vector<v1::Field>> FieldsUnder(
      std::string_view name) const override;

 private:
  // Brings a process that lacks this world up to date.
  absl::StatusOr<GameLink*> Live() const;
  v1::WorldRequest Request() const;
  // One call. The game has Hash, if `report` wants hashes.
  absl::Status Stride(Tick ticks, std::span<const v1::Input> orders,
                      const Report& report);
  absl::Status StepSingly(Tick ticks, std::span<const v1::Input> orders,
                          const Report& report);

  Supervisor& game_;
  const uint32_t number_;
  RevisionPtr revision_;
  Tick tick_ = 0;
  mutable WorldHistory history_;
  // The process that holds it, or null.
  mutable std::shared_ptr<GameLink> home_;
};

}  // namespace retake

#endif  // SIM_SERVER_GAME_REMOTE_REMOTE_WORLD_H_
