#include "sim_server/rts/examples/skirmish.h"

#include <array>
#include <string_view>

#include "sim_server/rts/examples/landscape.h"

namespace retake::rts {
namespace {

constexpr std::string_view kSkirmishJson = R"({
  "info": {
    "name": "Skirmish at Heron Lake",
    "description": "Two computer players grow from equal villages on either side of a lake, and fight until one is left.",
    "instructions": "Watch, or set players.1.ai to false and lead Westmere yourself. Destroy every enemy unit, and every building that trains any.",
    "author": "Retake"},
  "victory": "conquest",
  "players": {
    "1": {"name": "Westmere", "colour": {"r": 52, "g": 110, "b": 230},
          "ai": true, "population_limit": 150,
          "resources": {"food": 300, "wood": 300, "stone": 100, "metal": 100}},
    "2": {"name": "Eastfell", "colour": {"r": 220, "g": 56, "b": 48},
          "ai": true, "population_limit": 150,
          "resources": {"food": 300, "wood": 300, "stone": 100, "metal": 100}}},
  "regions": {
    "westmere": {"x": 108, "z": 124, "radius": 70},
    "eastfell": {"x": 404, "z": 388, "radius": 70}},
  "playlist": [
    {"name": "morning-on-the-lake", "seconds": 210},
    {"name": "axes-and-ploughs", "seconds": 185},
    {"name": "drums-over-the-water", "seconds": 160}],
  "triggers": {
    "briefing": {"effects": [
      {"message": {"text": "The truce of Heron Lake has run out. There is room on its shores for one people."}},
      {"objective": {"name": "westmere-army", "player": 1, "text": "Raise an army of 20."}},
      {"objective": {"name": "eastfell-army", "player": 2, "text": "Raise an army of 20."}},
      {"objective": {"name": "conquest", "text": "Conquer the far shore."}}]},
    "westmere-musters": {
      "conditions": [{"count": {"of": {"player": 1, "class": "soldier"}, "at_least": 20}}],
      "effects": [
        {"objective": {"name": "westmere-army", "state": "done"}},
        {"message": {"text": "Westmere has raised an army."}}]},
    "eastfell-musters": {
      "conditions": [{"count": {"of": {"player": 2, "class": "soldier"}, "at_least": 20}}],
      "effects": [
        {"objective": {"name": "eastfell-army", "state": "done"}},
        {"message": {"text": "Eastfell has raised an army."}}]},
    "first-blood": {
      "conditions": [{"death": {"kind": "unit"}}],
      "effects": [
        {"message": {"text": "First blood has been drawn."}},
        {"music": {"track": "drums-over-the-water"}}]},
    "westmere-invaded": {
      "conditions": [{"enter": {"region": "westmere", "who": {"player": 2}}}],
      "effects": [{"message": {"text": "Eastfell's soldiers are in the fields of Westmere."}}]},
    "eastfell-invaded": {
      "conditions": [{"enter": {"region": "eastfell", "who": {"player": 1}}}],
      "effects": [{"message": {"text": "Westmere's soldiers are in the fields of Eastfell."}}]},
    "conquest": {
      "conditions": [{"any": {"conditions": [
        {"count": {"of": {"player": 1, "template": "town_centre"}, "at_most": 0}},
        {"count": {"of": {"player": 2, "template": "town_centre"}, "at_most": 0}}]}}],
      "effects": [
        {"objective": {"name": "conquest", "state": "done"}},
        {"message": {"text": "A town centre has fallen. The war is all but over."}}]}}
})";

constexpr Point kWestmere = Metres(108, 124);

constexpr std::array<Relief, 9> kLakeReliefs = {{
    {{Metres(256, 256), 22'000, 64'000}, -9000},
    {{Metres(224, 284), 10'000, 46'000}, -7000},
    {{Metres(92, 330), 26'000, 36'000}, 14'000},
    {{Metres(64, 362), 20'000, 31'000}, 11'000},
    {{Metres(30, 470), 6000, 96'000}, 22'000},
    {{Metres(262, 58), 14'000, 23'000}, 11'000},
    {{Metres(4, 8), 4000, 70'000}, 13'000},
    {{Metres(196, 176), 2000, 34'000}, 5000},
    {{Metres(164, 440), 4000, 28'000}, -8500},
}};

constexpr std::array<Zone, 14> kLakeWoods = {{
    {Metres(46, 140), 16'000, 36'000},
    {Metres(34, 184), 10'000, 32'000},
    {Metres(124, 56), 16'000, 36'000},
    {Metres(170, 40), 12'000, 34'000},
    {Metres(26, 36), 12'000, 40'000},
    {Metres(196, 190), 4000, 20'000},
    {Metres(20, 262), 12'000, 38'000},
    {Metres(88, 334), 4000, 22'000},
    {Metres(52, 446), 16'000, 48'000},
    {Metres(112, 488), 10'000, 34'000},
    {Metres(300, 22), 10'000, 34'000},
    {Metres(262, 112), 4000, 22'000},
    {Metres(96, 236), 6000, 24'000},
    {Metres(150, 392), 4000, 20'000},
}};

constexpr std::array<Zone, 1> kLakeVillages = {{{kWestmere, 22'000, 50'000}}};

// A mine stands in each.
constexpr std::array<Zone, 6> kMineGlades = {{
    {Metres(76, 90), 0, 11'000},
    {Metres(82, 162), 0, 11'000},
    {Metres(216, 92), 0, 11'000},
    {Metres(62, 222), 0, 11'000},
    {Metres(128, 366), 0, 11'000},
    {Metres(136, 296), 0, 11'000},
}};

// It runs from Westmere round the north of the lake; its twin runs round the
// south.
constexpr std::array kShoreRoad = {
    kWestmere,        Metres(126, 170), Metres(146, 214), Metres(152, 262),
    Metres(164, 312), Metres(196, 350), Metres(246, 368), Metres(300, 366),
    Metres(352, 378), Metres(404, 388)};

constexpr Landscape kHeronLake = {128,           kLakeReliefs, kLakeWoods,
                                  kLakeVillages, kMineGlades,  kShoreRoad};

void AddBerryPatch(v1::Scenario& scenario, Point middle) {
  constexpr int32_t kBushes = 7;
  for (int32_t bush = 0; bush < kBushes; ++bush) {
    const Point outwards = Direction(bush * 65536 / kBushes);
    const int32_t reach = 4200 + Draw(bush, middle, 16) * 100;
    AddTwins(kHeronLake, scenario, "berry_bush", 0,
             middle + Scaled(outwards, reach, kUnitLength), bush * 50);
  }
}

void AddLakeVillages(v1::Scenario& scenario) {
  const auto add = [&](std::string_view name, Point offset, int32_t degrees) {
    AddTwins(kHeronLake, scenario, name, 1, kWestmere + offset, degrees);
  };
  add("town_centre", {}, 0);
  add("house", Metres(-20, 4), 90);
  for (int32_t i = 0; i < 6; ++i) add("worker", Metres(2 * i - 5, -13), 180);
  for (int32_t i = 0; i < 2; ++i) add("spearman", Metres(14, 10 + 3 * i), 45);
  AddBerryPatch(scenario, kWestmere + Metres(24, -18));
  AddBerryPatch(scenario, Metres(176, 100));
  for (size_t mine = 0; mine < kMineGlades.size(); ++mine) {
    AddTwins(kHeronLake, scenario, mine % 3 == 0 ? "stone_mine" : "metal_mine",
             0, kMineGlades[mine].centre, 0);
  }
}

}  // namespace

v1::Scenario LakeSkirmish() {
  v1::Scenario scenario = EmptyMap("Skirmish", kHeronLake.tiles);
  AddLakeVillages(scenario);
  LayOut(kHeronLake, scenario);
  MergeJson(kSkirmishJson, scenario);
  return scenario;
}

}  // namespace retake::rts
