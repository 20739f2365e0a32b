#include "tests/fuzz/village.h"

#include "common/json/path.h"
#include "common/json/reader.h"
#include "common/json/scalar.h"
#include "common/scenario_file.h"
#include "common/status.h"
#include "sim_server/game/advance.h"
#include "sim_server/game/forwarding_game.h"
#include "sim_server/game/references.h"
#include "sim_server/game/schema_walk.h"
#include "sim_server/game/validation.h"
#include "sim_server/rts/rts_game.h"
#include "tests/fuzz/rules.h"
#include "tests/fuzz/target.h"

namespace retake::fuzz {
namespace {

bool RunsScript(const v1::Condition& condition) {
  return condition.has_script() ||
         (condition.has_not_() && RunsScript(condition.not_())) ||
         std::ranges::any_of(condition.all().conditions(), RunsScript) ||
         std::ranges::any_of(condition.any().conditions(), RunsScript);
}

bool IsCostly(const v1::Effect& effect) {
  return effect.has_script() || effect.spawn().count() > 64;
}

class Bounded final : public ForwardingGame {
 public:
  Bounded() : ForwardingGame(rts::MakeGame()) {}

  absl::Status CheckStatics(const v1::Scenario& statics) const override {
    for (const auto& [name, trigger] : statics.triggers()) {
      if (std::ranges::any_of(trigger.conditions(), RunsScript) ||
          std::ranges::any_of(trigger.effects(), IsCostly)) {
        return BadInput("triggers: too costly to fuzz");
      }
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::unique_ptr<World>> Init(
      const RevisionPtr& revision, const Report& report) const override {
    return real().Init(revision, report);
  }

  absl::StatusOr<std::unique_ptr<World>> Load(
      std::string_view state, const RevisionPtr& revision) const override {
    return real().Load(state, revision);
  }
};

v1::Scenario ReadVillage() {
  v1::Scenario village = Need(ParseScenario(ContentsOf("seeds/village").at(0)),
                              "the village parses");
  v1::Terrain& terrain = *village.mutable_terrain();
  const int tiles = terrain.tiles();
  terrain.mutable_heights()->Resize((tiles + 1) * (tiles + 1), 0);
  terrain.mutable_ground()->Resize(tiles * tiles, v1::GROUND_GRASS);
  // A pond to walk round, and lava in the last corner.
  for (const int row : {9, 10}) {
    for (const int column : {7, 8}) {
      terrain.set_heights(row * (tiles + 1) + column, -4000);
    }
  }
  terrain.set_ground(tiles * tiles - 1, v1::GROUND_LAVA);
  return village;
}

std::vector<v1::Input> MakeVillageInputs() {
  const auto id = [](std::string_view name) {
    return Need(Resolve(name, *VillageRevision(), {}), "the village has it");
  };
  std::vector<v1::Input> inputs;
  const auto add = [&](Tick tick, const std::string& json) -> v1::Input& {
    v1::Input& input = inputs.emplace_back();
    Need(FromJson(json, input), "the village's inputs parse");
    input.set_id(inputs.size());
    input.set_tick(tick);
    return input;
  };
  const auto order = [&](Tick tick, std::string_view who,
                         std::string_view what) {
    add(tick, fmt::format(R"({{"order":{{"player":1,{}}}}})", what))
        .mutable_order()
        ->add_entities(id(who));
  };
  order(0, "cutter",
        fmt::format(R"("gather":{{"target":"{}"}})", Hex(id("oak"))));
  order(0, "mason", R"("build":{"template":"house","at":{"x":8,"z":30}})");
  order(0, "hall", R"("train":{"template":"worker","count":3})");
  order(1, "store", R"("research":{"technology":"baskets"})");
  order(1, "hero", R"("attack_move":{"x":40,"z":44})");
  add(2, R"({"view":{"camera":{"position":{"y":9},"target":{"z":9}}}})");
  add(3, R"({"intervention":{"brush":{"tool":"raise","at":{"x":30,"z":6},
             "radius":5,"amount":6}}})");
  order(4, "bowman",
        fmt::format(R"("attack":{{"target":"{}"}})", Hex(id("foe"))));
  return inputs;
}

// Of every value in the village, set or not, but for most of the terrain.
std::vector<std::string> VillagePaths() {
  std::vector<std::string> paths;
  WalkSchema(Village(), [&paths](const SchemaValue& value) {
    if (value.index > 1 && value.path.starts_with("terrain.")) return;
    if (IsPlainValue(value.field.containing_type())) return;
    paths.push_back(value.path);
  });
  std::ranges::sort(paths);
  return paths;
}

}  // namespace

const Game& BoundedGame() {
  static const Bounded kGame;
  return kGame;
}

const v1::Scenario& Village() {
  static const v1::Scenario kVillage = ReadVillage();
  return kVillage;
}

const RevisionPtr& VillageRevision() {
  static const RevisionPtr kRevision =
      Need(Admit(Village(), BoundedGame()), "the village is valid");
  return kRevision;
}

const std::vector<v1::Input>& VillageInputs() {
  static const std::vector<v1::Input> kInputs = MakeVillageInputs();
  return kInputs;
}

std::unique_ptr<World> VillageAt(Tick tick, const Report& report) {
  auto world =
      Need(BoundedGame().Init(VillageRevision(), report), "the village starts");
  Need(Advance(*world, tick, VillageInputs(), report), "the village plays");
  return world;
}

std::string VillageSample() {
  std::string sample = ContentsOf("seeds/village").at(0);
  const v1::Scene scene =
      Need(VillageAt(kVillageTicks)->Render(), "the village renders");
  for (const EntityId id : scene.entities().id()) sample += Hex(id) + ' ';
  for (const EntityId id : scene.nonentities().id()) sample += Hex(id) + ' ';
  return sample;
}

v1::Edit::Set RandomSet(Mutator& mutator) {
  static const std::vector<std::string> kPaths = VillagePaths();
  Dice& dice = mutator.dice();
  std::string text = dice.Pick(kPaths);
  while (dice.OneIn(2)) text = text.substr(0, text.rfind('.'));
  const FieldPath path =
      Need(FieldPath::Parse(*Village().GetDescriptor(), text),
           "the path of a value parses");
  v1::Scenario part;
  if (auto* holder = path.Copy(Village(), part)) mutator.Fields(*holder);
  // Through the wire, as a mutated map may hold a key twice.
  part.ParseFromString(part.SerializeAsString());
  std::string json = dice.OneIn(8) ? "null" : path.Get(part).value_or("null");
  if (json.size() < 8 && dice.OneIn(2)) mutator.Text(json);
  v1::Edit::Set set;
  set.set_path(text);
  set.set_json(json);
  return set;
}

}  // namespace retake::fuzz
