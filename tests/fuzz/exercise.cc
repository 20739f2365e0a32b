#include "tests/fuzz/exercise.h"

#include "common/json/writer.h"
#include "common/picture/top_down.h"
#include "common/scenario_file.h"
#include "common/scene_delta.h"
#include "sim_server/game/field_diff.h"
#include "sim_server/game/random_inputs.h"
#include "sim_server/game/validation.h"
#include "tests/fuzz/rules.h"
#include "tests/fuzz/village.h"

namespace retake::fuzz {
namespace {

uint64_t HashOf(const World& world) {
  return Need(world.Hash(), "a world has a hash");
}

std::unique_ptr<World> Reloaded(const World& world,
                                const RevisionPtr& revision) {
  const std::string state = Need(world.Save(), "a world saves");
  auto copy = Need(BoundedGame().Load(state, revision), "a saved state loads");
  NeedSame(Need(copy->Save(), "a world saves"), state, "loading loses nothing");
  Need(HashOf(*copy) == HashOf(world), "loading keeps the hash");
  return copy;
}

std::vector<v1::Input> RandomOrders(const World& world, const v1::Scene& scene,
                                    const RevisionPtr& revision) {
  RandomInputs random(BoundedGame().info(), revision, HashOf(world));
  std::vector<v1::Input> orders;
  for (int i = 0; i < 2; ++i) {
    const std::optional<v1::Order> order = random.Order(scene);
    if (!order) continue;
    v1::Input input;
    input.set_tick(world.tick());
    *input.mutable_order() = *order;
    if (ValidateRecorded(input).ok()) orders.push_back(std::move(input));
  }
  return orders;
}

void LookAt(const World& world, v1::Scene earlier) {
  const v1::Scene scene = Need(world.Render(), "a world renders");
  Need(v1::Scene().ParseFromString(scene.SerializeAsString()),
       "a client can read a scene");
  if (const auto delta = DiffScenes(earlier, scene)) {
    Need(ApplyDelta(*delta, earlier), "a delta fits its scene");
    NeedSame(earlier.entities().SerializeAsString(),
             scene.entities().SerializeAsString(), "a delta loses nothing");
  }
  // These cost more than all the rest.
  const uint64_t turn = HashOf(world) % 16;
  if (turn < 4) {
    Need(std::ranges::is_sorted(Need(world.Fields(), "a world has fields"), {},
                                &v1::Field::name),
         "fields are sorted");
  } else if (turn == 4) {
    Accepted(DrawTopDown(scene, {.size = kMinPictureSize, .crop = {}}));
  }
}

}  // namespace

void ExerciseWorld(World& world, const RevisionPtr& revision, Tick ticks) {
  const v1::Scene scene = Need(world.Render(), "a world renders");
  const std::vector<v1::Input> orders = RandomOrders(world, scene, revision);
  std::vector<v1::Event> events;
  // The copy joins late, so that it lacks whatever the world has cached.
  if (!Accepted(world.Step(ticks / 2, orders, {.events = &events}))) return;
  const std::unique_ptr<World> copy = Reloaded(world, revision);
  if (!Accepted(world.Step(ticks / 2, {}, {.events = &events}))) return;
  Need(copy->Step(ticks / 2, {}, {}), "a loaded state plays on");
  if (HashOf(*copy) != HashOf(world)) {
    const auto differences = DiffFields(Need(world.Fields(), "fields"),
                                        Need(copy->Fields(), "fields"), 1);
    Need(false, "a loaded state plays on alike, in " + differences.at(0).name);
  }
  Reloaded(world, revision);
  LookAt(world, scene);
}

void ExerciseFile(const Revision& revision) {
  const std::string file = SerializeScenario(revision.ToScenario());
  const RevisionPtr opened =
      Need(Admit(Need(ParseScenario(file), "a saved scenario parses"),
                 BoundedGame()),
           "a saved scenario is valid");
  if (opened->digest() == revision.digest()) return;
  NeedSame(SerializeScenario(opened->ToScenario()), file,
           "saving a scenario loses nothing");
  Need(false, "equal scenarios have equal digests");
}

}  // namespace retake::fuzz
