#include "tests/benchmarks/reference_take.h"

#include <array>
#include <map>
#include <string>
#include <string_view>

#include "common/status.h"
#include "sim_server/rts/examples/landscape.h"

namespace retake::benchmarks {
namespace {

using rts::Metres;
using rts::Point;
using rts::Zone;

// Enough to stay above 10,000 as the trees outside the tended woods fall.
constexpr int kReferenceEntities = 10'150;
// With this, the battles cost about as many lives a second as 0 A.D.'s largest.
constexpr int kSoldierToughness = 3;

// Everything is listed for player 1, in the west, and has its twin opposite.
constexpr std::array<Zone, 4> kVillages = {{
    {Metres(96, 128), 24'000, 40'000},
    {Metres(96, 384), 24'000, 40'000},
    {Metres(96, 640), 24'000, 40'000},
    {Metres(96, 896), 24'000, 40'000},
}};

// In the east, they are the other player's.
constexpr std::array<Zone, 6> kMusters = {{
    {Metres(440, 112), 0, 50'000},
    {Metres(440, 272), 0, 50'000},
    {Metres(440, 432), 0, 50'000},
    {Metres(440, 592), 0, 50'000},
    {Metres(440, 752), 0, 50'000},
    {Metres(440, 912), 0, 50'000},
}};

// Where the marching companies start, and what they march between.
constexpr std::array kPosts = {Metres(200, 150), Metres(310, 330),
                               Metres(190, 500), Metres(310, 690),
                               Metres(200, 870)};

constexpr std::array<rts::Relief, 11> kReliefs = {{
    {{Metres(230, 262), 20'000, 52'000}, -9000},
    {{Metres(290, 510), 18'000, 50'000}, -9000},
    {{Metres(226, 760), 16'000, 48'000}, -8500},
    {{Metres(20, 1010), 20'000, 60'000}, -9000},
    {{Metres(320, 70), 26'000, 36'000}, 14'000},
    {{Metres(226, 400), 16'000, 26'000}, 12'000},
    {{Metres(216, 610), 18'000, 28'000}, 13'000},
    {{Metres(320, 950), 8000, 80'000}, 22'000},
    {{Metres(500, 192), 14'000, 23'000}, 11'000},
    {{Metres(500, 432), 2000, 50'000}, 6000},
    {{Metres(10, 256), 6000, 80'000}, 18'000},
}};

// The first four stand beside the villages.
constexpr std::array<Zone, 16> kWoods = {{
    {Metres(40, 100), 30'000, 52'000},
    {Metres(40, 356), 30'000, 52'000},
    {Metres(40, 612), 30'000, 52'000},
    {Metres(40, 868), 30'000, 52'000},
    {Metres(110, 250), 26'000, 56'000},
    {Metres(90, 510), 26'000, 56'000},
    {Metres(110, 770), 26'000, 56'000},
    {Metres(200, 40), 24'000, 54'000},
    {Metres(330, 200), 22'000, 52'000},
    {Metres(350, 430), 16'000, 42'000},
    {Metres(340, 820), 22'000, 52'000},
    {Metres(200, 980), 22'000, 52'000},
    {Metres(270, 610), 10'000, 34'000},
    {Metres(470, 352), 10'000, 34'000},
    {Metres(490, 30), 14'000, 40'000},
    {Metres(520, 290), 2000, 18'000},
}};

constexpr std::array kRoad = {Metres(96, 128), Metres(200, 150),
                              Metres(310, 330), Metres(440, 432),
                              Metres(512, 512)};

constexpr rts::Landscape kCountry = {256,       kReliefs, kWoods,
                                     kVillages, kMusters, kRoad};

// Each second it looks at one company: it fills the ranks, and gives it a new
// post before it reaches the last.
constexpr std::string_view kMarshalScript = R"js(
const company = state.companies[world.tick / 10 % state.companies.length];
const troops = world.entities({entities: company.ids});
const player = company.player;
let post = world.region(`post-${player}-${company.post}`);
company.ids = troops.map(unit => unit.id);
if (troops.length < 54) {
  company.ids.push(...world.spawn(
      {template: 'spearman', player, count: 54 - troops.length, x: post.x, z: post.z}));
}
if (troops.some(unit => Math.hypot(unit.x - post.x, unit.z - post.z) < 45)) {
  company.post = (company.post + 1 + Math.floor(Math.random() * 4)) % 5;
  post = world.region(`post-${player}-${company.post}`);
  world.order({who: {entities: company.ids}, attack_move: {x: post.x, z: post.z}});
})js";

constexpr std::string_view kEnrolScript = R"js(
state.companies = [];
for (const player of [1, 2]) {
  for (let post = 0; post < 5; ++post) {
    const troops = world.entities({kind: 'unit', region: `post-${player}-${post}`});
    const next = world.region(`post-${player}-${(post + 1) % 5}`);
    const ids = troops.map(unit => unit.id);
    world.order({who: {entities: ids}, attack_move: {x: next.x, z: next.z}});
    state.companies.push({player, post: (post + 1) % 5, ids});
  }
}
state.woods = {};)js";

// Every five seconds it replants one village's wood.
constexpr std::string_view kForesterScript = R"js(
const turn = Math.floor(world.tick / 50) % 8;
const region = `wood-${1 + turn % 2}-${turn >> 1}`;
const wood = world.region(region);
const standing = world.count({template: 'tree', region});
state.woods[region] ??= standing;
for (let felled = state.woods[region] - standing; felled > 0; --felled) {
  const reach = 0.7 * wood.radius * Math.sqrt(Math.random());
  const bearing = 2 * Math.PI * Math.random();
  world.spawn({template: 'tree', x: wood.x + reach * Math.cos(bearing),
               z: wood.z + reach * Math.sin(bearing)});
})js";

Point PlaceFor(uint32_t player, Point western) {
  return player == 1 ? western : kCountry.Opposite(western);
}

void AddCircle(v1::Scenario& scenario, const std::string& name, Point centre,
               int32_t metres) {
  v1::Region& region = (*scenario.mutable_regions())[name];
  region.set_x(FromThousandths(centre.x));
  region.set_z(FromThousandths(centre.z));
  region.set_radius(metres);
}

// Ten abreast, for both players.
void AddRanks(v1::Scenario& scenario, std::string_view template_name,
              Point front, int32_t count) {
  for (int32_t i = 0; i < count; ++i) {
    const Point offset = {-(i / 10) * 2200, (i % 10 - 5) * 2200};
    AddTwins(kCountry, scenario, template_name, 1, front + offset, 90);
  }
}

// With a `period` of 0, it runs once.
void AddScript(v1::Scenario& scenario, const std::string& name,
               std::string_view source, uint32_t period) {
  v1::Trigger& trigger = (*scenario.mutable_triggers())[name];
  trigger.add_effects()->mutable_script()->set_source(std::string(source));
  if (period == 0) return;
  trigger.set_repeat(true);
  trigger.add_conditions()->mutable_interval()->set_ticks(period);
}

// The triggers that keep one side of a battle at strength, and in the fight.
void AddFrontTriggers(v1::Scenario& scenario, uint32_t player, size_t front) {
  const int32_t z = kMusters[front].centre.z / 1000;
  const int32_t x = PlaceFor(player, kMusters[front].centre).x / 1000;
  rts::MergeJson(
      fmt::format(
          R"({{
    "regions": {{"front-{front}": {{"x": 512, "z": {z}, "width": 260, "depth": 160}}}},
    "triggers": {{
      "reinforce-{player}-{front}": {{"repeat": true,
        "conditions": [
          {{"interval": {{"ticks": 20, "first": {first}}}}},
          {{"count": {{"of": {{"player": {player}, "region": "front-{front}"}}, "at_most": 99}}}}],
        "effects": [
          {{"spawn": {{"template": "spearman", "count": 4, {march}}}}},
          {{"spawn": {{"template": "archer", "count": 4, {march}}}}},
          {{"spawn": {{"template": "cavalry", "count": 2, {march}}}}},
          {{"variable": {{"name": "waves-{player}", "add": 1}}}}]}},
      "press-on-{player}-{front}": {{"repeat": true,
        "conditions": [{{"interval": {{"ticks": 300, "first": {press}}}}}],
        "effects": [{{"order": {{"who": {{"player": {player}, "region": "front-{front}"}},
                                "attack_move": {{"x": {far}, "z": {z}}}}}}}]}},
      "breach-{player}-{front}": {{"repeat": true,
        "conditions": [{{"enter": {{"region": "muster-{player}-{front}", "who": {{"player": {enemy}}}}}}}],
        "effects": [{{"variable": {{"name": "breaches", "add": 1}}}}]}}}}}})",
          fmt::arg("front", front), fmt::arg("player", player),
          fmt::arg("enemy", 3 - player), fmt::arg("z", z),
          fmt::arg("far", 1024 - x), fmt::arg("first", 3 * front + player),
          fmt::arg("press", 7 * front + player),
          fmt::arg(
              "march",
              fmt::format(
                  R"("player": {}, "x": {}, "z": {}, "attack_move": {{"x": {}, "z": {}}})",
                  player, x, z, 1024 - x, z))),
      scenario);
  AddCircle(scenario, fmt::format("muster-{}-{}", player, front), Metres(x, z),
            40);
}

void AddBattles(v1::Scenario& scenario) {
  for (size_t front = 0; front < kMusters.size(); ++front) {
    const Point muster = kMusters[front].centre;
    AddRanks(scenario, "spearman", muster + Metres(20, 0), 40);
    AddRanks(scenario, "cavalry", muster + Metres(10, 0), 20);
    AddRanks(scenario, "archer", muster, 40);
    for (const uint32_t player : {1, 2}) {
      AddFrontTriggers(scenario, player, front);
    }
  }
}

void AddMarchers(v1::Scenario& scenario) {
  for (size_t post = 0; post < kPosts.size(); ++post) {
    AddRanks(scenario, "spearman", kPosts[post], 34);
    AddRanks(scenario, "archer", kPosts[post] - Metres(9, 0), 20);
    for (const uint32_t player : {1, 2}) {
      AddCircle(scenario, fmt::format("post-{}-{}", player, post),
                PlaceFor(player, kPosts[post]), 25);
    }
  }
  AddScript(scenario, "enrol", kEnrolScript, 0);
  AddScript(scenario, "marshal", kMarshalScript, 10);
}

// The farmers start east of the town centre, and the woodcutters west of it.
void AddVillages(v1::Scenario& scenario) {
  for (size_t village = 0; village < kVillages.size(); ++village) {
    const Point centre = kVillages[village].centre;
    AddTwins(kCountry, scenario, "town_centre", 1, centre, 0);
    for (const int32_t z : {-16, 0, 16}) {
      AddTwins(kCountry, scenario, "farm", 1, centre + Metres(24, z), 0);
      AddTwins(kCountry, scenario, "house", 1, centre + Metres(z / 2 - 4, 24),
               0);
    }
    AddRanks(scenario, "worker", centre + Metres(26, 0), 24);
    AddRanks(scenario, "worker", centre - Metres(16, 0), 18);
    for (const uint32_t player : {1, 2}) {
      const std::string name = fmt::format("{}-{}", player, village);
      AddCircle(scenario, "wood-" + name,
                PlaceFor(player, kWoods[village].centre), 50);
      AddCircle(scenario, "fields-" + name,
                PlaceFor(player, centre + Metres(24, 0)), 16);
      rts::MergeJson(fmt::format(R"({{"triggers": {{"farm-{0}": {{"effects": [
        {{"order": {{"who": {{"template": "worker", "region": "fields-{0}"}},
                    "gather": {{"template": "farm"}}}}}}]}}}}}})",
                                 name),
                     scenario);
    }
  }
  rts::MergeJson(R"({"triggers": {"chop": {"effects": [
    {"order": {"who": {"template": "worker"}, "gather": {"template": "tree"}}}]}}})",
                 scenario);
  AddScript(scenario, "forester", kForesterScript, 50);
}

// Lone trees, on grass, make up the number.
void ScatterTrees(v1::Scenario& scenario) {
  const int32_t side = kCountry.tiles * kTileMm;
  for (int32_t i = 0; scenario.entities_size() < kReferenceEntities; ++i) {
    const Point place = {rts::Draw(1, {i, 0}, side),
                         rts::Draw(2, {i, 0}, side)};
    const int tile = place.z / kTileMm * kCountry.tiles + place.x / kTileMm;
    if (scenario.terrain().ground(tile) == v1::GROUND_GRASS) {
      rts::AddObject(scenario, "tree", 0, place, i % 360);
    }
  }
}

}  // namespace

v1::Scenario ReferenceScenario() {
  v1::Scenario scenario = rts::EmptyMap("Reference take", kCountry.tiles);
  for (const char* name : {"spearman", "archer", "cavalry"}) {
    v1::Template& soldier = (*scenario.mutable_templates())[name];
    soldier.set_health(soldier.health() * kSoldierToughness);
  }
  AddBattles(scenario);
  AddMarchers(scenario);
  AddVillages(scenario);
  LayOut(kCountry, scenario);
  ScatterTrees(scenario);
  return scenario;
}

absl::StatusOr<Census> CensusOf(const World& world) {
  ASSIGN_OR_RETURN(const std::vector<v1::Field> fields,
                   world.FieldsUnder("entities"));
  std::map<std::string, std::map<std::string, std::string>> entities;
  for (const v1::Field& field : fields) {
    const size_t dot = field.name().rfind('.');
    entities[field.name().substr(0, dot)][field.name().substr(dot + 1)] =
        field.value();
  }
  Census census = {.entities = entities.size()};
  for (auto& [name, values] : entities) {
    if (!values.contains("task")) continue;
    ++census.units;
    if (values["gait"] != "halted" || values["task"] == "gather" ||
        values["target"] != Hex(0)) {
      ++census.busy_units;
    }
  }
  return census;
}

}  // namespace retake::benchmarks
