#ifndef SIM_SERVER_REPLAY_CONFORMANCE_CHANGED_REVISION_H_
#define SIM_SERVER_REPLAY_CONFORMANCE_CHANGED_REVISION_H_

#include <span>

#include "absl/status/statusor.h"
#include "sim_server/game/dice.h"
#include "sim_server/game/game.h"
#include "sim_server/replay/conformance/static_changes.h"

namespace retake::conformance {

// Null if the result is not valid. An error means that the game is lost.
absl::StatusOr<RevisionPtr> WithChanges(const RevisionPtr& revision,
                                        std::span<const StaticChange> changes,
                                        const Game& game);

// A valid revision in which most static numbers are higher.
absl::StatusOr<RevisionPtr> WithOtherNumbers(const RevisionPtr& revision,
                                             const Game& game, Dice& dice);

}  // namespace retake::conformance

#endif  // SIM_SERVER_REPLAY_CONFORMANCE_CHANGED_REVISION_H_
