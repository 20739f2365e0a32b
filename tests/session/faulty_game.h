#ifndef TESTS_SESSION_FAULTY_GAME_H_
#define TESTS_SESSION_FAULTY_GAME_H_

#include <atomic>
#include <limits>
#include <memory>
#include <string>

#include "sim_server/game/forwarding_game.h"

namespace retake {

// The built-in game or another, with faults to plant and a count of the ticks
// stepped.
class FaultyGame : public ForwardingGame {
 public:
  FaultyGame();
  explicit FaultyGame(std::unique_ptr<Game> game);

  const v1::GameInfo& info() const override { return described; }
  absl::StatusOr<std::unique_ptr<World>> Init(
      const RevisionPtr& revision, const Report& report) const override;
  absl::StatusOr<std::unique_ptr<World>> Load(
      std::string_view state, const RevisionPtr& revision) const override;

  v1::GameInfo described;
  std::atomic<bool> init_fails = false;
  // The step from this tick fails.
  std::atomic<Tick> crash_tick = std::numeric_limits<Tick>::max();
  // Reads of keys that start with this go unlogged.
  std::string unlogged;
  mutable std::atomic<uint64_t> ticks_stepped = 0;
  mutable std::atomic<int> live_worlds = 0;
};

}  // namespace retake

#endif  // TESTS_SESSION_FAULTY_GAME_H_
