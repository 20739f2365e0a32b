#include "sim_server/rts/examples/river_mission.h"

#include <string_view>

#include "sim_server/rts/examples/generation.h"

namespace retake::rts {
namespace {

constexpr std::string_view kRiverMissionJson = R"json({
"info": {
  "description": "A river parts two villages. Its one ford is narrow, and guarded.",
  "instructions": "Force the ford, then destroy the eastern town centre. Raiders come at dusk: keep your own town centre standing.",
  "author": "Retake"},

"regions": {
  "ford": {"x": 192, "z": 192, "width": 16, "depth": 80},
  "east_bank": {"x": 252, "z": 192, "radius": 24}},

"playlist": [
  {"name": "morning_mist", "seconds": 150},
  {"name": "war_drums", "seconds": 95},
  {"name": "evening_watch", "seconds": 180}],

"cinematics": {
  "opening": {"keys": [
    {"time": 0, "position": {"x": 350, "y": 60, "z": 120}, "target": {"x": 318, "y": 4, "z": 170}},
    {"time": 4, "position": {"x": 250, "y": 34, "z": 140}, "target": {"x": 216, "y": 2, "z": 196}},
    {"time": 6, "position": {"x": 196, "y": 22, "z": 150}, "target": {"x": 192, "y": 0, "z": 192}},
    {"time": 10, "position": {"x": 96, "y": 40, "z": 170}, "target": {"x": 150, "y": 2, "z": 192}}]}},

"triggers": {
  "opening": {
    "description": "Shows the valley and sets the task.",
    "effects": [
      {"cinematic": {"name": "opening"}},
      {"objective": {"name": "cross", "player": 1, "text": "Bring five soldiers to the eastern bank."}},
      {"objective": {"name": "hold", "player": 1, "text": "Keep your town centre standing."}},
      {"message": {"player": 1, "text": "The ford is the only way over. Cross it before dusk."}}]},

  "ambush": {
    "description": "Riders fall on whoever wades in, and the raids begin.",
    "conditions": [{"enter": {"region": "ford", "who": {"player": 1}}}],
    "effects": [
      {"spawn": {"template": "cavalry", "player": 2, "count": 2, "x": 250, "z": 208, "angle": 250,
                 "attack_move": {"x": 208, "z": 192}}},
      {"message": {"player": 1, "text": "Riders from the woods! It is an ambush!"}},
      {"music": {"track": "war_drums"}},
      {"enable": {"trigger": "scouts"}},
      {"enable": {"trigger": "raid"}}]},

  "crossed": {
    "conditions": [{"count": {"of": {"player": 1, "class": "soldier", "region": "east_bank"}, "at_least": 5}}],
    "effects": [
      {"objective": {"name": "cross", "state": "done"}},
      {"objective": {"name": "raze", "player": 1, "text": "Destroy the eastern town centre."}},
      {"resources": {"player": 1, "food": 300, "wood": 200}},
      {"message": {"player": 1, "text": "The bank is ours, and so are their stores."}}]},

  "dusk": {
    "conditions": [{"time": {"tick": 1200}}],
    "effects": [
      {"lighting": {"seconds": 120, "to": {
        "sun": {"r": 255, "g": 150, "b": 90}, "ambient": {"r": 74, "g": 72, "b": 112},
        "sun_elevation": 14, "sun_azimuth": 270}}},
      {"message": {"text": "The sun is going down."}}]},

  "scouts": {
    "description": "Every half minute of the fight, reports the enemy's strength if it has changed.",
    "disabled": true,
    "repeat": true,
    "conditions": [{"interval": {"ticks": 300}}],
    "effects": [{"script": {"source": "const left = world.count({player: 2, class: 'soldier'});\nif (left !== state.enemiesReported) {\n  state.enemiesReported = left;\n  world.message({player: 1, text: `Enemy soldiers left: ${left}.`});\n}"}}]},

  "raid": {
    "description": "After dusk, ever larger bands ride for the western village.",
    "disabled": true,
    "repeat": true,
    "conditions": [{"interval": {"first": 2400, "ticks": 900}}],
    "effects": [
      {"variable": {"name": "raids", "add": 1}},
      {"script": {"source": "const count = Math.min(2 + 2 * world.variable('raids'), 12);\nconst z = 186 + Math.floor(Math.random() * 12);\nworld.spawn({template: 'cavalry', player: 2, count, x: 280, z, attack_move: {x: 74, z: 202}});\nworld.message({player: 1, text: `${count} raiders are riding for your village.`});"}}]},

  "victory": {
    "conditions": [{"count": {"of": {"player": 2, "template": "town_centre"}, "at_most": 0}}],
    "effects": [
      {"objective": {"name": "raze", "state": "done", "player": 1, "text": "Destroy the eastern town centre."}},
      {"objective": {"name": "hold", "state": "done"}},
      {"disable": {"trigger": "raid"}},
      {"disable": {"trigger": "defeat"}},
      {"music": {"track": "evening_watch"}},
      {"end_game": {"winners": [1]}}]},

  "defeat": {
    "conditions": [{"count": {"of": {"player": 1, "template": "town_centre"}, "at_most": 0}}],
    "effects": [
      {"objective": {"name": "hold", "state": "failed"}},
      {"disable": {"trigger": "raid"}},
      {"disable": {"trigger": "victory"}},
      {"music": {}},
      {"end_game": {"winners": [2]}}]}}
})json";

}  // namespace

void AddRiverMission(v1::Scenario& scenario) {
  MergeJson(kRiverMissionJson, scenario);
}

}  // namespace retake::rts
