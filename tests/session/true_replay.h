#ifndef TESTS_SESSION_TRUE_REPLAY_H_
#define TESTS_SESSION_TRUE_REPLAY_H_

#include <algorithm>

#include "common/replay_file.h"
#include "sim_server/game/advance.h"
#include "sim_server/rts/rts_game.h"
#include "tests/support/status_matchers.h"

namespace retake {

// Plays a replay from the start, with no session, and compares every hash and
// checkpoint.
inline void ExpectTrue(const Replay& replay) {
  const auto game = rts::MakeGame();
  const auto world =
      Must(game->Init(Revision::From(replay.header.scenario()), {}));
  for (Tick tick = 0; tick <= replay.end_tick(); ++tick) {
    Must(Advance(*world, tick, replay.inputs));
    const auto stored = std::ranges::find(replay.checkpoints, tick,
                                          &v1::ReplayCheckpoint::tick);
    if (stored != replay.checkpoints.end()) {
      ASSERT_TRUE(stored->state() == Must(world->Save())) << "at " << tick;
    }
    uint64_t hash = Must(world->Hash());
    if (IntervenesAt(replay.inputs, tick)) {
      const auto seen = Must(world->Clone());
      Must(ApplyInterventions(*seen, replay.inputs));
      hash = Must(seen->Hash());
    }
    ASSERT_EQ(replay.hashes[tick], hash) << "at " << tick;
  }
}

}  // namespace retake

#endif  // TESTS_SESSION_TRUE_REPLAY_H_
