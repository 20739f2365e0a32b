#ifndef SIM_SERVER_REPLAY_CLIP_SCREENING_H_
#define SIM_SERVER_REPLAY_CLIP_SCREENING_H_

#include <functional>
#include <memory>
#include <optional>

#include "sim_server/game/game_maker.h"
#include "sim_server/replay/child/child_pool.h"
#include "sim_server/replay/playthrough.h"

namespace retake {

// A replay played in a child to be looked at. Its hashes are not compared.
class Screening {
 public:
  // `scenario`, unless null, is played in place of the replay's own. `replay`
  // and `reporter` must outlive the result.
  static absl::StatusOr<Screening> Start(const Replay& replay,
                                         const v1::Scenario* scenario,
                                         const GameMaker& make_game,
                                         const TickReporter& reporter);

  const Playthrough& run() const { return run_; }
  const v1::Scenario& statics() const { return revision_->unlogged_statics(); }
  uint32_t tick_ms() const { return game_->info().rules().tick_ms(); }

  // Goes forwards to `tick`, reporting each step, and draws nothing.
  absl::Status PlayTo(Tick tick);

 private:
  Screening(std::unique_ptr<Game> game, RevisionPtr revision, Playthrough run,
            const TickReporter& reporter);

  std::unique_ptr<Game> game_;
  RevisionPtr revision_;
  Playthrough run_;
  const TickReporter* reporter_;
};

// If the game died or failed in a screening, the last tick that it reached
// whole. Another screening that stops there will live to show it.
std::optional<Tick> LastWholeTick(const ChildResult& result);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_CLIP_SCREENING_H_
