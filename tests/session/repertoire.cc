#include "tests/session/repertoire.h"

#include <array>

#include "sim_server/game/random_inputs.h"
#include "sim_server/session/pictures.h"
#include "tests/session/rig.h"

namespace retake {
namespace {

std::string AnyUnitOf(size_t side, Dice& dice) {
  return Hex(IdOfNamed(fmt::format("{}{}", "ab"[side], dice.Below(4))));
}

std::string AnyPlace(Dice& dice) {
  const size_t x = 36 + dice.Below(56);
  return fmt::format(R"("x": {}, "z": {})", x, 48 + dice.Below(32));
}

v1::Order SkirmishOrder(Workspace& /*space*/, Dice& dice) {
  const size_t side = dice.Below(2);
  const std::string unit = AnyUnitOf(side, dice);
  const std::string place = AnyPlace(dice);
  return Parsed<v1::Order>(fmt::format(
      R"({{"player": {}, "entities": ["{}"], "{}": {{{}}}}})", side + 1, unit,
      dice.OneIn(2) ? "move" : "attack_move", place));
}

std::string SkirmishEdit(Dice& dice) {
  const std::string place = AnyPlace(dice);
  const std::string unit = AnyUnitOf(dice.Below(2), dice);
  const std::string uuid = UuidFromName(Hex(dice.Next()));
  switch (dice.Below(5)) {
    case 0:
      return fmt::format(R"({{"remove": {{"id": "{}"}}}})", unit);
    case 1:
      return fmt::format(R"({{"update": {{"id": "{}", "to": {{{}}}}}}})", unit,
                         place);
    case 2:
      return fmt::format(
          R"({{"brush": {{"tool": "{}", "at": {{{}}}, "radius": 7,
              "amount": 9, "ground": "lava"}}}})",
          dice.OneIn(2) ? "raise" : "paint", place);
    default:
      return fmt::format(
          R"({{"add": {{"uuid": "{}", "entity": {{"template": "{}",
              "player": 1, {}}}}}}})",
          uuid, dice.Pick(std::array{"cavalry", "tree", "tower"}), place);
  }
}

RandomInputs InputsFor(const Workspace& space, Dice& dice) {
  return {space.game.info(), space.document.head(), dice.Next()};
}

}  // namespace

Repertoire Repertoire::OfSkirmish() {
  v1::Scenario scenario = Skirmish();
  for (auto& [uuid, unit] : *scenario.mutable_entities()) {
    unit.set_x(unit.player() == 1 ? 44 : 84);
  }
  return {
      std::move(scenario),
      {{"info.instructions", {"\"a\"", "\"b\""}},
       {"seed", {"0", "1"}},
       {"players.1.resources.food", {"300", "500"}},
       {"diplomacy.2.towards.1", {"\"ally\"", "\"enemy\""}},
       {"templates.spearman.speed", {"3", "6"}},
       {"templates.archer.attack.damage", {"5", "50"}},
       {"templates.cavalry.health", {"10", "200"}},
       {"templates.cavalry.speed", {"4", "12"}},
       {"templates.tree.radius", {"1", "4"}},
       {"templates.tower.attack.range", {"9", "40"}},
       {"triggers.raid.effects",
        {R"([{"spawn": {"template": "cavalry", "player": 2, "x": 64, "z": 70}}])",
         R"js([{"script": {"source": "state.n = Math.random()"}}])js"}},
       {"triggers.raid.conditions",
        {R"([{"time": {"tick": 40}}])", R"([{"death": {"player": 1}}])"}},
       {"victory", {"\"conquest\"", "\"none\""}},
       {"players.2.ai", {"true", "false"}},
       {"lighting.sun_elevation", {"45", "5"}}},
      SkirmishOrder,
      [](Workspace& /*space*/, Dice& dice) {
        return Parsed<v1::WorldEdit>(SkirmishEdit(dice));
      }};
}

Repertoire Repertoire::OfWalkers() {
  Repertoire walkers = OfSkirmish();
  walkers.statics = {{"info.instructions", {"\"a\"", "\"b\""}},
                     {"seed", {"0", "1"}}};
  for (const char* name : {"spearman", "archer", "cavalry", "tree", "tower"}) {
    (*walkers.scenario.mutable_templates())[name] =
        Parsed<v1::Template>(R"({"kind": "unit", "health": 10, "radius": 1})");
  }
  walkers.order = [](Workspace& /*space*/, Dice& /*dice*/) {
    return std::nullopt;
  };
  return walkers;
}

Repertoire Repertoire::OfTowerDefence(const Game& game) {
  v1::Scenario scenario = Must(game.Example(game.info().examples(0).name()));
  // Sequences are seconds long, so the fight must start at once.
  (*scenario.mutable_properties())["first_wave_seconds"].set_number(1);
  scenario.clear_nonentities();
  auto& entities = *scenario.mutable_entities();
  for (auto entity = entities.begin(); entity != entities.end();) {
    if (entity->second.template_() == "arrow_tower") {
      entity->second.set_x(26);
      entity->second.set_z(130);
    }
    entity = entity->second.name().empty() ? entities.erase(entity) : ++entity;
  }
  return {std::move(scenario),
          {{"info.instructions", {"\"a\"", "\"b\""}},
           {"seed", {"0", "1"}},
           {"properties.gold", {"200", "500"}},
           {"properties.wave_seconds", {"2", "25"}},
           {"properties.growth", {"0", "100"}},
           {"templates.raider.speed", {"3", "9"}},
           {"templates.raider.health", {"5", "50"}},
           {"templates.raider.properties.bounty", {"4", "40"}},
           {"templates.rider.speed", {"3", "9"}},
           {"templates.arrow_tower.attack.damage", {"5", "50"}},
           {"templates.arrow_tower.attack.range", {"9", "40"}},
           {"templates.catapult.properties.price", {"10", "110"}},
           {"lighting.sun_elevation", {"45", "5"}}},
          [](Workspace& space, Dice& dice) {
            return InputsFor(space, dice).Order(*Must(SceneOf(space)));
          },
          [](Workspace& space, Dice& dice) {
            return InputsFor(space, dice).Edit(*Must(SceneOf(space)));
          }};
}

}  // namespace retake
