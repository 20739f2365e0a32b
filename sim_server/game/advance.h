#ifndef SIM_SERVER_GAME_ADVANCE_H_
#define SIM_SERVER_GAME_ADVANCE_H_

#include <span>

#include "sim_server/game/game.h"

namespace retake {

// The part of `inputs`, which is sorted by tick, with ticks in [from, to).
std::span<const v1::Input> InputsBetween(std::span<const v1::Input> inputs,
                                         Tick from, Tick to);

bool IntervenesAt(std::span<const v1::Input> inputs, Tick tick);

// Applies the interventions that `inputs` holds for the world's tick.
absl::Status ApplyInterventions(World& world, std::span<const v1::Input> inputs,
                                const Report& report = {});

// Takes a world from before the interventions of its tick to before those of
// tick `to`. The reported hashes are also from before interventions.
absl::Status Advance(World& world, Tick to, std::span<const v1::Input> inputs,
                     const Report& report = {});

}  // namespace retake

#endif  // SIM_SERVER_GAME_ADVANCE_H_
