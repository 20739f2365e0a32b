// Saved states of the built-in game, as a replay's checkpoints hold them.

#include "sim_server/game/validation.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/rules.h"
#include "tests/fuzz/target.h"
#include "tests/fuzz/village.h"

namespace retake::fuzz {
namespace {

std::vector<std::string> StateSeeds() {
  std::vector<std::string> seeds;
  for (const Tick tick : {0U, 2U, 6U, 14U, kVillageTicks}) {
    seeds.push_back(Need(VillageAt(tick)->Save(), "the village saves"));
  }
  return seeds;
}

void MutateState(std::string& input, Mutator& mutator) {
  if (mutator.dice().OneIn(8)) return mutator.Bytes(input);
  mutator.Overwrite(input);
}

// The village after edits of every kind that a patch carries into a state.
RevisionPtr EditedVillage() {
  v1::Scenario village = Village();
  village.mutable_terrain()->set_heights(40, 9000);
  village.mutable_terrain()->set_water_level(-0.5);
  village.mutable_lighting()->set_sun_elevation(5);
  village.mutable_players()->at(1).mutable_resources()->set_wood(7);
  village.mutable_templates()->at("worker").set_kind(v1::KIND_BUILDING);
  village.clear_nonentities();
  for (auto& [uuid, entity] : *village.mutable_entities()) {
    if (entity.player() == 2) entity.set_player(1);
    entity.set_x(entity.x() + 1);
  }
  return Need(Admit(village, BoundedGame()), "the edited village is valid");
}

bool RunState(const std::string& input) {
  static const RevisionPtr kEdited = EditedVillage();
  const auto loaded = BoundedGame().Load(input, VillageRevision());
  if (!Accepted(loaded)) return false;
  World& world = **loaded;
  NeedSame(Need(world.Save(), "a world saves"), input, "a state has one form");
  ExerciseWorld(world, VillageRevision(), 8);
  if (HashBytes(input) % 4 == 0) {
    Need(world.Patch(kEdited), "a world takes a patch");
    ExerciseWorld(world, kEdited, 2);
  }
  return true;
}

}  // namespace

Target StateTarget() {
  return {"state", StateSeeds, VillageSample, MutateState, RunState};
}

}  // namespace retake::fuzz
