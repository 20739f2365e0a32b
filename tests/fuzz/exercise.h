#ifndef TESTS_FUZZ_EXERCISE_H_
#define TESTS_FUZZ_EXERCISE_H_

#include "sim_server/game/game.h"

namespace retake::fuzz {

// Uses what a parser has let through, as the product would.

// Plays `ticks` ticks with random orders, beside a copy that was saved and
// loaded. Looks at the result in every way.
void ExerciseWorld(World& world, const RevisionPtr& revision, Tick ticks);

// Saves a valid revision as a scenario file, and opens that.
void ExerciseFile(const Revision& revision);

}  // namespace retake::fuzz

#endif  // TESTS_FUZZ_EXERCISE_H_
