#include "sim_server/rts/built_in.h"

#include <stdexcept>
#include <string_view>

#include "common/json/reader.h"
#include "common/status.h"

namespace retake::rts {
namespace {

constexpr std::string_view kBuiltInJson = R"({"templates": {
  "worker": {
    "look": {"name": "Worker"}, "kind": "unit",
    "health": 50, "speed": 3.6, "radius": 0.5, "sight": 24,
    "attack": {"damage": 4, "range": 0.8, "interval": 1.5, "defensive": true}},
  "spearman": {
    "look": {"name": "Spearman"}, "kind": "unit",
    "health": 120, "armour": 30, "speed": 3.6, "radius": 0.6, "sight": 32,
    "attack": {"damage": 11, "range": 1.5, "interval": 1.2}},
  "archer": {
    "look": {"name": "Archer"}, "kind": "unit",
    "health": 60, "armour": 5, "speed": 3.4, "radius": 0.5, "sight": 34,
    "attack": {"damage": 8, "range": 26, "interval": 1.8,
               "projectile_speed": 40}},
  "cavalry": {
    "look": {"name": "Cavalry"}, "kind": "unit",
    "health": 170, "armour": 20, "speed": 6.5, "radius": 0.8, "sight": 36,
    "attack": {"damage": 15, "range": 1.2, "interval": 1.3}},

  "house": {
    "look": {"name": "House"}, "kind": "building",
    "health": 600, "armour": 40, "width": 7, "depth": 6, "sight": 16},
  "barracks": {
    "look": {"name": "Barracks"}, "kind": "building",
    "health": 1500, "armour": 50, "width": 14, "depth": 11, "sight": 24},
  "town_centre": {
    "look": {"name": "Town centre"}, "kind": "building",
    "health": 3000, "armour": 55, "width": 18, "depth": 18, "sight": 48},
  "storehouse": {
    "look": {"name": "Storehouse"}, "kind": "building",
    "health": 600, "armour": 40, "width": 8, "depth": 8, "sight": 16},
  "farm": {
    "look": {"name": "Farm"}, "kind": "building",
    "health": 250, "width": 14, "depth": 14, "passable": true},
  "tower": {
    "look": {"name": "Tower"}, "kind": "building",
    "health": 900, "armour": 55, "width": 5, "depth": 5, "sight": 44,
    "attack": {"damage": 14, "range": 32, "interval": 2,
               "projectile_speed": 45}},
  "wall": {
    "look": {"name": "Wall"}, "kind": "building",
    "health": 2000, "armour": 70, "width": 10, "depth": 2},

  "tree": {"look": {"name": "Tree"}, "kind": "feature", "radius": 1},
  "berry_bush": {
    "look": {"name": "Berry bush"}, "kind": "feature", "radius": 0.9},
  "stone_mine": {
    "look": {"name": "Stone mine"}, "kind": "feature", "radius": 3},
  "metal_mine": {
    "look": {"name": "Metal mine"}, "kind": "feature", "radius": 3},
  "boulder": {"look": {"name": "Boulder"}, "kind": "feature", "radius": 1.6},

  "bush": {"look": {"name": "Bush"}, "kind": "decoration", "radius": 0.9},
  "grass": {"look": {"name": "Grass"}, "kind": "decoration", "radius": 0.6},
  "flowers": {"look": {"name": "Flowers"}, "kind": "decoration", "radius": 0.6},
  "stones": {"look": {"name": "Stones"}, "kind": "decoration", "radius": 0.6}
}})";

v1::Scenario ParseBuiltIn() {
  v1::Scenario scenario;
  if (const absl::Status status = FromJson(kBuiltInJson, scenario);
      !status.ok()) {
    throw std::logic_error(MessageOf(At("built-in templates", status)));
  }
  for (auto& [name, value] : *scenario.mutable_templates()) {
    value.mutable_look()->set_model(name);
  }
  return scenario;
}

}  // namespace

const v1::Scenario& BuiltIn() {
  static const v1::Scenario built_in = ParseBuiltIn();
  return built_in;
}

}  // namespace retake::rts
