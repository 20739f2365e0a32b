#ifndef SIM_SERVER_RPC_METRICS_TICK_COUNTING_GAME_H_
#define SIM_SERVER_RPC_METRICS_TICK_COUNTING_GAME_H_

#include <atomic>
#include <cstdint>
#include <memory>
#include <string_view>

#include "sim_server/game/forwarding_game.h"

namespace retake::rpc {

// Another game, which adds the ticks that its worlds step to a count.
class TickCountingGame final : public ForwardingGame {
 public:
  TickCountingGame(std::unique_ptr<Game> real, std::atomic<uint64_t>& ticks)
      : ForwardingGame(std::move(real)), ticks_(ticks) {}

  absl::StatusOr<std::unique_ptr<World>> Init(
      const RevisionPtr& revision, const Report& report) const override;
  absl::StatusOr<std::unique_ptr<World>> Load(
      std::string_view state, const RevisionPtr& revision) const override;

 private:
  std::atomic<uint64_t>& ticks_;
};

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_METRICS_TICK_COUNTING_GAME_H_
