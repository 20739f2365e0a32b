#ifndef SIM_SERVER_RPC_METRICS_TICK_COUNTING_GAME_H_
#define SIM_SERVER_RPC_METRICS_TICK_COUNTING_GAME_H_

#include <atomic>
#include <cstdint>
#include <memory>
#include <string_view>

#include "sim_server/game/forwarding_game.h"

namespace retake::rpc {

// Another game, and the number of ticks that all its worlds have stepped.
class TickCountingGame final : public ForwardingGame {
 public:
  using ForwardingGame::ForwardingGame;

  uint64_t ticks() const { return ticks_; }

  absl::StatusOr<std::unique_ptr<World>> Init(
      const RevisionPtr& revision, const Report& report) const override;
  absl::StatusOr<std::unique_ptr<World>> Load(
      std::string_view state, const RevisionPtr& revision) const override;

 private:
  mutable std::atomic<uint64_t> ticks_ = 0;
};

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_METRICS_TICK_COUNTING_GAME_H_
