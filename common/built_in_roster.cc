#include "common/built_in_roster.h"

#include <stdexcept>
#include <string_view>

#include "common/json/reader.h"
#include "common/status.h"

namespace retake {
namespace {

constexpr std::string_view kBuiltInJson = R"({"templates": {
  "worker": {
    "look": {"name": "Worker"}, "kind": "unit",
    "health": 50, "speed": 3.6, "radius": 0.5, "sight": 24,
    "attack": {"damage": 4, "range": 0.8, "interval": 1.5, "defensive": true},
    "classes": ["worker"],
    "cost": {"food": 50}, "build_time": 10, "population": 1,
    "gathering": {"food": 1, "wood": 0.9, "stone": 0.7, "metal": 0.7,
                  "capacity": 10},
    "builds": ["house", "storehouse", "farm", "barracks", "wall", "tower",
               "town_centre"]},
  "spearman": {
    "look": {"name": "Spearman"}, "kind": "unit",
    "health": 120, "armour": 30, "speed": 3.6, "radius": 0.6, "sight": 32,
    "attack": {"damage": 11, "range": 1.5, "interval": 1.2},
    "classes": ["soldier", "infantry", "melee"],
    "cost": {"food": 50, "wood": 40}, "build_time": 12, "population": 1},
  "archer": {
    "look": {"name": "Archer"}, "kind": "unit",
    "health": 60, "armour": 5, "speed": 3.4, "radius": 0.5, "sight": 34,
    "attack": {"damage": 8, "range": 26, "interval": 1.8,
               "projectile_speed": 40},
    "classes": ["soldier", "infantry", "ranged"],
    "cost": {"food": 40, "wood": 50}, "build_time": 12, "population": 1},
  "cavalry": {
    "look": {"name": "Cavalry"}, "kind": "unit",
    "health": 170, "armour": 20, "speed": 6.5, "radius": 0.8, "sight": 36,
    "attack": {"damage": 15, "range": 1.2, "interval": 1.3},
    "classes": ["soldier", "mounted", "melee"], "prerequisites": ["town_age"],
    "cost": {"food": 90, "metal": 50}, "build_time": 18, "population": 2},

  "house": {
    "look": {"name": "House"}, "kind": "building",
    "health": 600, "armour": 40, "width": 7, "depth": 6, "sight": 16,
    "classes": ["structure", "civic"],
    "cost": {"wood": 75}, "build_time": 25, "housing": 10},
  "barracks": {
    "look": {"name": "Barracks"}, "kind": "building",
    "health": 1500, "armour": 50, "width": 14, "depth": 11, "sight": 24,
    "classes": ["structure", "military"],
    "cost": {"wood": 200}, "build_time": 60,
    "trains": ["spearman", "archer", "cavalry"],
    "researches": ["forging", "fletching", "scale_armour"]},
  "town_centre": {
    "look": {"name": "Town centre"}, "kind": "building",
    "health": 3000, "armour": 55, "width": 18, "depth": 18, "sight": 48,
    "classes": ["structure", "civic"], "prerequisites": ["town_age"],
    "cost": {"wood": 400, "stone": 300}, "build_time": 180, "housing": 10,
    "stores": ["food", "wood", "stone", "metal"], "trains": ["worker"],
    "researches": ["town_age", "city_age", "ploughs", "masonry"]},
  "storehouse": {
    "look": {"name": "Storehouse"}, "kind": "building",
    "health": 600, "armour": 40, "width": 8, "depth": 8, "sight": 16,
    "classes": ["structure", "economic"],
    "cost": {"wood": 100}, "build_time": 30,
    "stores": ["food", "wood", "stone", "metal"],
    "researches": ["baskets", "iron_axes", "iron_picks"]},
  "farm": {
    "look": {"name": "Farm"}, "kind": "building",
    "health": 250, "width": 14, "depth": 14, "passable": true,
    "classes": ["structure", "economic"],
    "cost": {"wood": 100}, "build_time": 30, "supply": {"resource": "food"}},
  "tower": {
    "look": {"name": "Tower"}, "kind": "building",
    "health": 900, "armour": 55, "width": 5, "depth": 5, "sight": 44,
    "attack": {"damage": 14, "range": 32, "interval": 2,
               "projectile_speed": 45},
    "classes": ["structure", "defence"],
    "cost": {"wood": 100, "stone": 100}, "build_time": 70},
  "wall": {
    "look": {"name": "Wall"}, "kind": "building",
    "health": 2000, "armour": 70, "width": 10, "depth": 2,
    "classes": ["structure", "defence"],
    "cost": {"stone": 25}, "build_time": 20},

  "tree": {
    "look": {"name": "Tree"}, "kind": "feature", "radius": 1,
    "supply": {"resource": "wood", "amount": 150}},
  "berry_bush": {
    "look": {"name": "Berry bush"}, "kind": "feature", "radius": 0.9,
    "supply": {"resource": "food", "amount": 200}},
  "stone_mine": {
    "look": {"name": "Stone mine"}, "kind": "feature", "radius": 3,
    "supply": {"resource": "stone", "amount": 2000}},
  "metal_mine": {
    "look": {"name": "Metal mine"}, "kind": "feature", "radius": 3,
    "supply": {"resource": "metal", "amount": 2000}},
  "boulder": {"look": {"name": "Boulder"}, "kind": "feature", "radius": 1.6},

  "bush": {"look": {"name": "Bush"}, "kind": "decoration", "radius": 0.9},
  "grass": {"look": {"name": "Grass"}, "kind": "decoration", "radius": 0.6},
  "flowers": {"look": {"name": "Flowers"}, "kind": "decoration", "radius": 0.6},
  "stones": {"look": {"name": "Stones"}, "kind": "decoration", "radius": 0.6}
},

"civilisations": {"default": {"look": {"name": "Default"}, "technologies": {
  "town_age": {
    "look": {"name": "Town age"},
    "cost": {"food": 400, "wood": 300}, "time": 45},
  "city_age": {
    "look": {"name": "City age"}, "prerequisites": ["town_age"],
    "cost": {"food": 600, "stone": 300, "metal": 300}, "time": 60,
    "modifiers": [
      {"affects": ["soldier"], "stat": "health", "multiply": 1.2},
      {"affects": ["soldier"], "stat": "build_time", "multiply": 0.8}]},

  "baskets": {
    "look": {"name": "Baskets"}, "cost": {"wood": 150}, "time": 25,
    "modifiers": [{"affects": ["worker"], "stat": "capacity", "add": 5}]},
  "iron_axes": {
    "look": {"name": "Iron axes"},
    "cost": {"food": 100, "metal": 50}, "time": 30,
    "modifiers": [
      {"affects": ["worker"], "stat": "gather_wood", "multiply": 1.25}]},
  "ploughs": {
    "look": {"name": "Ploughs"},
    "cost": {"wood": 150, "metal": 50}, "time": 30,
    "modifiers": [
      {"affects": ["worker"], "stat": "gather_food", "multiply": 1.25}]},
  "iron_picks": {
    "look": {"name": "Iron picks"}, "prerequisites": ["town_age"],
    "cost": {"food": 150, "wood": 100}, "time": 30,
    "modifiers": [
      {"affects": ["worker"], "stat": "gather_stone", "multiply": 1.25},
      {"affects": ["worker"], "stat": "gather_metal", "multiply": 1.25}]},
  "masonry": {
    "look": {"name": "Masonry"}, "prerequisites": ["town_age"],
    "cost": {"wood": 100, "stone": 200}, "time": 40,
    "modifiers": [
      {"affects": ["structure"], "stat": "health", "multiply": 1.3}]},

  "forging": {
    "look": {"name": "Forging"}, "prerequisites": ["town_age"],
    "cost": {"food": 150, "metal": 150}, "time": 40,
    "modifiers": [{"affects": ["melee"], "stat": "damage", "multiply": 1.2}]},
  "fletching": {
    "look": {"name": "Fletching"}, "prerequisites": ["town_age"],
    "cost": {"wood": 150, "metal": 100}, "time": 40,
    "modifiers": [
      {"affects": ["ranged", "tower"], "stat": "damage", "multiply": 1.15},
      {"affects": ["ranged", "tower"], "stat": "range", "add": 4}]},
  "scale_armour": {
    "look": {"name": "Scale armour"}, "prerequisites": ["city_age"],
    "cost": {"food": 200, "metal": 250}, "time": 50,
    "modifiers": [{"affects": ["soldier"], "stat": "armour", "add": 10}]}
}}}})";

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

const v1::Scenario& BuiltInRoster() {
  static const v1::Scenario built_in = ParseBuiltIn();
  return built_in;
}

}  // namespace retake
