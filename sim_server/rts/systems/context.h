#ifndef SIM_SERVER_RTS_SYSTEMS_CONTEXT_H_
#define SIM_SERVER_RTS_SYSTEMS_CONTEXT_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "common/hash.h"
#include "retake/v1/timeline.pb.h"
#include "sim_server/rts/mission/locator.h"
#include "sim_server/rts/mission/mission_data.h"
#include "sim_server/rts/nav/pathfinder.h"
#include "sim_server/rts/state/row_finder.h"
#include "sim_server/rts/state/state.h"
#include "sim_server/rts/statics.h"
#include "sim_server/rts/systems/site_index.h"
#include "sim_server/rts/systems/spatial_grid.h"

namespace retake::rts {

// How a unit stands towards its target at the start of a tick.
struct Engagement {
  Footprint target;
  // From the unit's centre to the target's edge, and the most at which it can
  // strike.
  int32_t gap = 0;
  int32_t reach = -1;

  bool in_reach() const { return gap <= reach; }
};

// Who dealt a blow. All zero for lava.
struct Attacker {
  EntityId id = 0;
  TemplateKey template_key = 0;
  PlayerNumber player = kNature;
};

struct Hit {
  EntityId victim;
  Attacker attacker;
  // Before armour.
  Health damage;
};

// An entity that was killed or destroyed.
struct Death {
  EntityId id;
  TemplateKey template_key;
  PlayerNumber player;
  Point position;
  v1::Kind kind;
};

// What the systems work on. Everything but `state` is derived from it, so a
// fresh context gives the same results as an old one.
struct Context {
  Context(State& stepped, Statics& static_data, NavigationCache& cache)
      : state(stepped),
        statics(static_data),
        mission(static_data.data()),
        sites(cache) {}

  State& state;
  Statics& statics;
  MissionData mission;
  // May be null.
  std::vector<v1::Event>* events = nullptr;

  SiteIndex sites;
  Pathfinder pathfinder;
  Locator locator;

  // Cleared by whatever adds, removes, moves or improves units, or changes
  // their owner. See RefreshIndexes.
  bool units_indexed = false;
  // These hold for one tick, and are indexed by the units' rows.
  std::vector<const Stats*> unit_stats;
  std::vector<SpatialGrid::Entry> unit_entries;
  std::vector<Engagement> engagements;
  // The step that each unit wants to take.
  std::vector<Point> strides;

  RowFinder unit_rows;
  // `unit_entries` in coarse cells for finding targets, once any is looked for,
  // and in fine ones for jostling.
  bool sight_indexed = false;
  SpatialGrid sight_grid;
  SpatialGrid crowd_grid;
  // This tick's blows, which all land together.
  std::vector<Hit> hits;
  // This step's, in order of id, once DealDamage has run.
  std::vector<Death> deaths;

  // With the owner's technologies. These need no index.
  const Stats& UnitStats(Row row) const {
    return statics.Improved(state, state.units.player[row],
                            statics.OfUnit(state.units.template_key[row]));
  }
  const Stats& SiteStats(Row row) const {
    return statics.Improved(state, state.sites.player[row],
                            statics.OfSite(state.sites.template_key[row]));
  }

  // As FindRow, and quicker.
  std::optional<Row> FindUnit(EntityId id) const {
    return unit_rows.Find(state.units, id);
  }
  std::optional<Row> FindSite(EntityId id) const {
    return sites.rows().Find(state.sites, id);
  }

  const Navigation& navigation() const { return sites.navigation(); }
  const CellGrid& grid() const { return navigation().grid(); }
};

// Whether it is this entity's turn, for something done once in `period` ticks.
inline bool IsTurnOf(EntityId id, Tick tick, Tick period) {
  return (id + tick) % period == 0;
}

// A unit looks round and checks its way on these ticks.
inline bool Reconsiders(const State& state, Row unit) {
  constexpr Tick kPeriod = 8;
  return IsTurnOf(state.units.id[unit], state.tick, kPeriod);
}

enum class Purpose : uint8_t { kDamage };

// Depends on nothing but the seed, the tick and its arguments.
inline uint64_t Random(Context& context, EntityId id, Purpose purpose) {
  const uint64_t draw = HashCombine(HashCombine(context.statics.Seed(), id),
                                    static_cast<uint64_t>(purpose));
  return HashCombine(draw, context.state.tick);
}

// Reports something that happened in the step under way.
inline void Announce(Context& context, v1::Event::Type type, EntityId entity,
                     uint32_t player, std::string_view subject,
                     std::string_view text) {
  if (context.events == nullptr) return;
  v1::Event& event = context.events->emplace_back();
  event.set_tick(context.state.tick + 1);
  event.set_type(type);
  event.set_entity(entity);
  event.set_player(player);
  event.set_subject(std::string(subject));
  event.set_text(std::string(text));
}

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_SYSTEMS_CONTEXT_H_
