#ifndef SIM_SERVER_GAME_VALIDATION_H_
#define SIM_SERVER_GAME_VALIDATION_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "sim_server/game/game.h"
#include "sim_server/game/revision.h"

// Checks that values lie in the ranges that games rely on. An error starts
// with the path of the field.
namespace retake {

// Gives `scenario` the game's built-in templates and civilisations that it
// lacks, and validates it. Every scenario from outside comes in through here.
absl::StatusOr<RevisionPtr> Admit(v1::Scenario scenario, const Game& game);

// Validates the parts of `revision` that it does not share with `before`, and
// whatever depends on them. `before` is valid, or null.
absl::Status Validate(const Revision& revision, const Revision* before,
                      const Game& game);

absl::Status ValidateTerrain(const v1::Terrain& terrain);

// Checks a new input against today's scenario.
absl::Status ValidateOrder(const v1::Order& order, const Revision& revision);
absl::Status ValidateWorldEdit(const v1::WorldEdit& edit,
                               const Revision& revision);
// Against a scenario that is being edited. Only its terrain need be valid.
absl::Status ValidateWorldEdit(const v1::WorldEdit& edit,
                               const v1::Scenario& statics,
                               const v1::Terrain& terrain);

// Checks a recorded input, which may predate edits to the scenario: only that
// it is complete and that its numbers are safe to compute with.
absl::Status ValidateRecorded(const v1::Input& input);

}  // namespace retake

#endif  // SIM_SERVER_GAME_VALIDATION_H_
