#ifndef TESTS_REPLAY_TRAP_MAP_H_
#define TESTS_REPLAY_TRAP_MAP_H_

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "common/blank_scenario.h"
#include "common/ids.h"
#include "common/json/reader.h"
#include "sim_server/game/validation.h"
#include "sim_server/replay/rebaseline/rerecord.h"
#include "sim_server/rts/rts_game.h"
#include "tests/support/status_matchers.h"

// A map with a bug that takes two orders: the porter steps on the lever, and
// then the hero walks into the pit, where an ambush kills him.
namespace retake::trap_map {

inline constexpr int kIdlers = 6;

inline const Game& Rules() {
  static const std::unique_ptr<Game> game = rts::MakeGame();
  return *game;
}

inline EntityId IdOf(const std::string& name) {
  return EntityIdOf(UuidFromName(name));
}

inline v1::Scenario Scenario() {
  v1::Scenario scenario = Must(BlankScenario(32, 2));
  v1::Scenario mission;
  Must(FromJson(R"json({
    "regions": {"lever": {"x": 30, "z": 60, "radius": 4},
                "pit": {"x": 30, "z": 10, "radius": 4},
                "home": {"x": 10, "z": 30, "radius": 4}},
    "triggers": {
      "arm": {"conditions": [{"enter": {"region": "lever"}}],
              "effects": [{"enable": {"trigger": "ambush"}},
                          {"variable": {"name": "armed", "set": 1}}]},
      "ambush": {"disabled": true,
                 "conditions": [{"enter": {"region": "pit"}}],
                 "effects": [{"spawn": {"template": "spearman", "player": 2,
                                        "count": 6, "x": 34, "z": 10}}]},
      "return": {"conditions": [{"enter": {"region": "home"}}],
                 "effects": [{"end_game": {"winners": [1]}}]},
      "task": {"conditions": [{"time": {"tick": 30}}],
               "effects": [{"script": {"source":
                 "world.objective({name: 'hold', text: 'Hold on'})"}}]}}})json",
                mission));
  auto& lever = *mission.mutable_triggers()->at("arm").mutable_conditions(0);
  lever.mutable_enter()->mutable_who()->add_entities(UuidFromName("porter"));
  scenario.MergeFrom(mission);
  scenario.set_uuid(UuidFromName("trap map"));
  const auto place = [&scenario](const std::string& name, double x, double z) {
    v1::Entity& entity = (*scenario.mutable_entities())[UuidFromName(name)];
    entity.set_name(name);
    entity.set_template_("spearman");
    entity.set_player(1);
    entity.set_x(x);
    entity.set_z(z);
  };
  place("hero", 10, 10);
  place("porter", 10, 60);
  for (int i = 0; i < kIdlers; ++i) {
    place("idler" + std::to_string(i), 70.0 + 4 * i, 110);
  }
  return scenario;
}

inline v1::Scenario FixedScenario() {
  v1::Scenario scenario = Scenario();
  scenario.mutable_triggers()->at("ambush").clear_effects();
  return scenario;
}

inline v1::Input Move(Tick tick, const std::vector<std::string>& names,
                      double x, double z) {
  v1::Input input;
  input.set_tick(tick);
  v1::Order& order = *input.mutable_order();
  order.set_player(1);
  for (const std::string& name : names) order.add_entities(IdOf(name));
  order.mutable_move()->set_x(x);
  order.mutable_move()->set_z(z);
  return input;
}

inline std::vector<v1::Input> FatalOrders() {
  return {Move(10, {"porter"}, 30, 60), Move(60, {"hero"}, 30, 10)};
}

inline Replay Record(std::vector<v1::Input> inputs, Tick end,
                     const std::vector<std::string>& expectations = {},
                     const std::vector<Tick>& checkpoints = {}) {
  Replay replay;
  *replay.header.mutable_rules() = Rules().info().rules();
  replay.header.mutable_expectations()->Add(expectations.begin(),
                                            expectations.end());
  replay.header.set_note("my hero died");
  std::ranges::stable_sort(inputs, {}, &v1::Input::tick);
  for (size_t i = 0; i < inputs.size(); ++i) inputs[i].set_id(i + 1);
  replay.inputs = std::move(inputs);
  replay.hashes.resize(size_t{end} + 1);
  for (const Tick tick : checkpoints) {
    replay.checkpoints.emplace_back().set_tick(tick);
  }
  return Must(Rerecord(std::move(replay), Rules(),
                       Must(Admit(Scenario(), Rules())), [](Tick /*tick*/) {}));
}

}  // namespace retake::trap_map

#endif  // TESTS_REPLAY_TRAP_MAP_H_
