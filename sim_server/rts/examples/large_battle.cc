#include "sim_server/rts/examples/large_battle.h"

#include <array>
#include <string_view>

#include "sim_server/rts/examples/landscape.h"

namespace retake::rts {
namespace {

constexpr std::string_view kLargeBattleJson = R"({
  "info": {
    "name": "The battle of Barrow Field",
    "description": "Two armies of 600 meet on open ground, and riders on the north road decide the day.",
    "instructions": "Triggers lead both armies, so just press Play. Then move a company, or delay the riders, and see who wins.",
    "author": "Retake"},
  "players": {
    "1": {"name": "The Crown", "colour": {"r": 52, "g": 110, "b": 230}},
    "2": {"name": "The League", "colour": {"r": 220, "g": 56, "b": 48}}},
  "regions": {
    "south-wing": {"x": 192, "z": 108, "width": 300, "depth": 48},
    "south": {"x": 192, "z": 152, "width": 300, "depth": 40},
    "centre": {"x": 192, "z": 192, "width": 300, "depth": 40},
    "north": {"x": 192, "z": 232, "width": 300, "depth": 40},
    "north-wing": {"x": 192, "z": 276, "width": 300, "depth": 48}},
  "playlist": [
    {"name": "before-the-storm", "seconds": 20},
    {"name": "shield-wall", "seconds": 150},
    {"name": "the-riders", "seconds": 120}],
  "cinematics": {
    "review": {"keys": [
      {"time": 0, "position": {"x": 150, "y": 16, "z": 90}, "target": {"x": 118, "y": 5, "z": 130}},
      {"time": 5, "position": {"x": 156, "y": 20, "z": 200}, "target": {"x": 118, "y": 5, "z": 226}},
      {"time": 10, "position": {"x": 200, "y": 44, "z": 300}, "target": {"x": 262, "y": 5, "z": 220}},
      {"time": 15, "position": {"x": 192, "y": 130, "z": 60}, "target": {"x": 192, "y": 5, "z": 192}}]},
    "riders": {"keys": [
      {"time": 0, "position": {"x": 236, "y": 18, "z": 322}, "target": {"x": 208, "y": 6, "z": 356}},
      {"time": 6, "position": {"x": 250, "y": 30, "z": 290}, "target": {"x": 210, "y": 5, "z": 310}},
      {"time": 12, "position": {"x": 280, "y": 80, "z": 200}, "target": {"x": 204, "y": 5, "z": 230}}]}},
  "triggers": {
    "1-review": {"effects": [
      {"cinematic": {"name": "review"}},
      {"message": {"text": "The League bars the road over Barrow Field. The Crown's riders are still on their way."}},
      {"objective": {"name": "hold", "player": 1, "text": "Hold the line until the riders come."}},
      {"objective": {"name": "rout", "player": 1, "text": "Break the League's army."}}]},
    "2-advance": {
      "conditions": [{"time": {"tick": 100}}],
      "effects": [
        {"message": {"text": "The horns sound, and the foot advances."}},
        {"order": {"who": {"player": 1, "region": "south"}, "attack_move": {"x": 204, "z": 152}}},
        {"order": {"who": {"player": 1, "region": "centre"}, "attack_move": {"x": 204, "z": 192}}},
        {"order": {"who": {"player": 1, "region": "north"}, "attack_move": {"x": 204, "z": 232}}},
        {"order": {"who": {"player": 2, "region": "south"}, "attack_move": {"x": 180, "z": 152}}},
        {"order": {"who": {"player": 2, "region": "centre"}, "attack_move": {"x": 180, "z": 192}}},
        {"order": {"who": {"player": 2, "region": "north"}, "attack_move": {"x": 180, "z": 232}}}]},
    "3-charge": {
      "conditions": [{"time": {"tick": 200}}],
      "effects": [
        {"music": {"track": "shield-wall"}},
        {"order": {"who": {"player": 1, "region": "south-wing"}, "attack_move": {"x": 216, "z": 116}}},
        {"order": {"who": {"player": 1, "region": "north-wing"}, "attack_move": {"x": 216, "z": 268}}},
        {"order": {"who": {"player": 2, "region": "south-wing"}, "attack_move": {"x": 168, "z": 116}}},
        {"order": {"who": {"player": 2, "region": "north-wing"}, "attack_move": {"x": 168, "z": 268}}}]},
    "4-riders": {
      "conditions": [{"time": {"tick": 480}}],
      "effects": [
        {"spawn": {"template": "cavalry", "player": 1, "count": 90, "x": 208, "z": 356,
                   "angle": 180, "attack_move": {"x": 210, "z": 200}}},
        {"cinematic": {"name": "riders"}},
        {"music": {"track": "the-riders"}},
        {"objective": {"name": "hold", "state": "done"}},
        {"message": {"text": "Riders on the north road! They fly the Crown's colours."}}]},
    "5-close-in": {
      "description": "Brings together the companies that have won their own fights.",
      "repeat": true,
      "conditions": [{"interval": {"ticks": 200, "first": 700}}],
      "effects": [
        {"order": {"who": {"kind": "unit"}, "attack_move": {"x": 192, "z": 192}}}]},
    "6-crown-wins": {
      "conditions": [{"count": {"of": {"player": 2, "kind": "unit"}, "at_most": 20}}],
      "effects": [
        {"objective": {"name": "rout", "state": "done"}},
        {"message": {"text": "The League's army is broken. The road is open."}},
        {"disable": {"trigger": "5-close-in"}},
        {"disable": {"trigger": "6-league-wins"}},
        {"end_game": {"winners": [1]}}]},
    "6-league-wins": {
      "conditions": [{"count": {"of": {"player": 1, "kind": "unit"}, "at_most": 20}}],
      "effects": [
        {"objective": {"name": "rout", "state": "failed"}},
        {"message": {"text": "The Crown's army is broken. The League holds the field."}},
        {"disable": {"trigger": "5-close-in"}},
        {"disable": {"trigger": "6-crown-wins"}},
        {"end_game": {"winners": [2]}}]}}
})";

constexpr std::array<Relief, 7> kFieldReliefs = {{
    {{Metres(52, 192), 10'000, 84'000}, 8000},
    {{Metres(130, 342), 16'000, 26'000}, 12'000},
    {{Metres(98, 364), 12'000, 23'000}, 9000},
    {{Metres(52, 52), 12'000, 44'000}, -9000},
    {{Metres(14, 84), 4000, 34'000}, -7000},
    {{Metres(192, 192), 2000, 30'000}, 3500},
    {{Metres(10, 340), 4000, 60'000}, 14'000},
}};

constexpr std::array<Zone, 7> kFieldWoods = {{
    {Metres(24, 300), 14'000, 42'000},
    {Metres(60, 348), 10'000, 34'000},
    {Metres(132, 344), 2000, 18'000},
    {Metres(122, 26), 12'000, 38'000},
    {Metres(10, 132), 6000, 28'000},
    {Metres(216, 22), 4000, 24'000},
    {Metres(8, 10), 6000, 26'000},
}};

constexpr std::array<Zone, 1> kFieldCamps = {
    {{Metres(46, 196), 20'000, 40'000}}};

constexpr std::array<Zone, 4> kFieldGlades = {{
    {Metres(192, 192), 0, 116'000},
    {Metres(118, 120), 0, 46'000},
    {Metres(118, 264), 0, 46'000},
    {Metres(208, 346), 0, 34'000},
}};

constexpr std::array kFieldRoad = {
    Metres(0, 204),   Metres(46, 196),  Metres(100, 188), Metres(150, 195),
    Metres(192, 192), Metres(200, 250), Metres(212, 310), Metres(206, 384)};

constexpr Landscape kBarrowField = {96,          kFieldReliefs, kFieldWoods,
                                    kFieldCamps, kFieldGlades,  kFieldRoad};

// As it stands in the western army.
struct Company {
  std::string_view template_name;
  // The middle of its first rank.
  Point front;
  int32_t files;
  int32_t ranks;
};

constexpr std::array<Company, 8> kOrderOfBattle = {{
    {"spearman", Metres(128, 152), 16, 6},
    {"spearman", Metres(132, 192), 16, 7},
    {"spearman", Metres(128, 232), 16, 6},
    {"archer", Metres(110, 152), 15, 4},
    {"archer", Metres(112, 192), 15, 4},
    {"archer", Metres(110, 232), 15, 4},
    {"cavalry", Metres(122, 110), 10, 5},
    {"cavalry", Metres(122, 274), 10, 5},
}};

// The League's head start, which the riders have to make up for.
constexpr Company kLeagueReserve = {"spearman", Metres(98, 192), 14, 3};

void AddCompany(v1::Scenario& scenario, uint32_t player,
                const Company& company) {
  const int32_t spacing = company.template_name == "cavalry" ? 2800 : 2100;
  for (int32_t i = 0; i < company.files * company.ranks; ++i) {
    const Point place =
        company.front +
        Point{-(i / company.files) * spacing,
              (2 * (i % company.files) + 1 - company.files) * spacing / 2};
    AddObject(scenario, company.template_name, player,
              player == 1 ? place : kBarrowField.Opposite(place),
              player == 1 ? 90 : 270);
  }
}

void AddFieldCamps(v1::Scenario& scenario) {
  const auto add = [&](std::string_view name, Point place, int32_t degrees) {
    AddTwins(kBarrowField, scenario, name, 1, place, degrees);
  };
  add("barracks", Metres(42, 212), 190);
  add("storehouse", Metres(30, 186), 10);
  add("house", Metres(43, 183), 10);
  add("house", Metres(55, 181), 10);
  add("house", Metres(58, 208), 190);
  for (const int32_t z : {171, 181, 205, 215}) add("wall", Metres(70, z), 90);
}

}  // namespace

v1::Scenario LargeBattle() {
  v1::Scenario scenario = EmptyMap("Large battle", kBarrowField.tiles);
  for (const Company& company : kOrderOfBattle) {
    AddCompany(scenario, 1, company);
    AddCompany(scenario, 2, company);
  }
  AddCompany(scenario, 2, kLeagueReserve);
  AddFieldCamps(scenario);
  LayOut(kBarrowField, scenario);
  MergeJson(kLargeBattleJson, scenario);
  return scenario;
}

}  // namespace retake::rts
