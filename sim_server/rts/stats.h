#ifndef SIM_SERVER_RTS_STATS_H_
#define SIM_SERVER_RTS_STATS_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "retake/v1/rules.pb.h"
#include "sim_server/rts/state/state.h"

namespace retake::rts {

using Names = std::vector<std::string_view>;
inline bool Lists(const Names& names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

// The place of a resource in Amounts. It must not be unspecified.
inline uint8_t IndexOf(v1::Resource resource) { return resource - 1; }
inline v1::Resource ResourceAt(size_t index) {
  return static_cast<v1::Resource>(index + 1);
}
inline Amounts AmountsOf(const v1::Resources& resources) {
  return {resources.food(), resources.wood(), resources.stone(),
          resources.metal()};
}

// A template in the game's own units: millimetres, ticks and thousandths. The
// defaults are an inert stand-in for a template that is gone.
struct Stats {
  std::string_view name = "unknown";
  v1::Kind kind = v1::KIND_UNSPECIFIED;
  Health full_health = 1000;
  // In thousandths of a percent.
  int32_t armour = 0;
  // The distance walked in a tick.
  int32_t stride = 0;
  int32_t radius = 0;
  int32_t half_width = 0;
  int32_t half_depth = 0;
  bool passable = true;
  int32_t sight = 0;

  Health damage = 0;
  int32_t range = 0;
  Tick interval = 1;
  // The distance that a missile flies in a tick. 0 for a melee weapon.
  int32_t missile_stride = 0;
  bool defensive = false;

  Amounts cost = {};
  Tick build_ticks = 1;
  uint32_t population = 0;
  uint32_t housing = 0;
  // In thousandths a second, in the order of Amounts.
  std::array<int32_t, 4> gather_rates = {};
  uint16_t capacity = 0;
  v1::Resource supply = v1::RESOURCE_UNSPECIFIED;
  // 0 never runs out.
  uint32_t supply_amount = 0;
  std::array<bool, 4> stores = {};
  Names classes;
  Names prerequisites;
  Names builds;
  Names trains;
  Names researches;

  bool armed() const { return damage > 0; }
  bool HasClass(std::string_view word) const { return Lists(classes, word); }
  bool Gathers(v1::Resource resource) const {
    return resource != v1::RESOURCE_UNSPECIFIED &&
           gather_rates[IndexOf(resource)] > 0;
  }
  Footprint FootprintAt(Point centre, Angle angle) const {
    return {centre, half_width > 0 ? 0 : radius, half_width, half_depth, angle};
  }
};

// The result refers to `name` and `source`. The order of `modifiers` does not
// matter, and those that affect other templates are ignored.
Stats CompileStats(std::string_view name, const v1::Template& source,
                   std::span<const v1::Modifier* const> modifiers = {});

// What it takes to research a technology.
struct Technology {
  std::string_view name;
  Amounts cost = {};
  Tick ticks = 1;
  Names prerequisites;
};

Technology CompileTechnology(std::string_view name,
                             const v1::Technology& source);

// What a value of a health column comes to.
inline Health HealthOf(Health stored, Health full) {
  return stored == kUnharmed ? full : std::min(stored, full);
}

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_STATS_H_
