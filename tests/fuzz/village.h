#ifndef TESTS_FUZZ_VILLAGE_H_
#define TESTS_FUZZ_VILLAGE_H_

#include <string>
#include <vector>

#include "retake/v1/input.pb.h"
#include "sim_server/game/game.h"
#include "tests/fuzz/mutator.h"

namespace retake::fuzz {

// The built-in game, except that it refuses scripts and large spawns, whose
// cost has no small bound.
const Game& BoundedGame();

// A small scenario in which every kind of condition, effect and labour comes
// about within kVillageTicks. It lacks the built-in templates.
const v1::Scenario& Village();
inline constexpr Tick kVillageTicks = 30;

const RevisionPtr& VillageRevision();
const std::vector<v1::Input>& VillageInputs();
std::unique_ptr<World> VillageAt(Tick tick, const Report& report = {});

// Its names and ids, for a dictionary.
std::string VillageSample();

// Sets a value somewhere in the village to something like what is there.
v1::Edit::Set RandomSet(Mutator& mutator);

}  // namespace retake::fuzz

#endif  // TESTS_FUZZ_VILLAGE_H_
