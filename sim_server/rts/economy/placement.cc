#include "sim_server/rts/economy/placement.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "sim_server/rts/edits/objects.h"
#include "sim_server/rts/systems/crowd.h"

namespace retake::rts {
namespace {

// Footprints may overlap by this much, so that walls can meet despite rounding.
constexpr int32_t kOverlapSlack = 50;

// Half the length of a rectangle's shadow on an axis.
int64_t ShadowOn(const Footprint& rectangle, Point axis) {
  const Point front = Direction(rectangle.angle);
  return (std::abs(Dot(front, axis)) * rectangle.half_depth +
          std::abs(Dot(RightOf(front), axis)) * rectangle.half_width) /
         Square(kUnitLength);
}

bool Overlap(const Footprint& a, const Footprint& b) {
  if (!a.rectangular()) return b.GapTo(a.centre) + kOverlapSlack < a.radius;
  if (!b.rectangular()) return a.GapTo(b.centre) + kOverlapSlack < b.radius;
  const std::array axes = {Direction(a.angle), RightOf(Direction(a.angle)),
                           Direction(b.angle), RightOf(Direction(b.angle))};
  return std::all_of(axes.begin(), axes.end(), [&](Point axis) {
    return std::abs(Dot(b.centre - a.centre, axis)) / kUnitLength +
               kOverlapSlack <
           ShadowOn(a, axis) + ShadowOn(b, axis);
  });
}

// From the centre to the north-east corner of the box round a footprint.
Point HalfBounds(const Footprint& footprint) {
  return {footprint.radius +
              static_cast<int32_t>(ShadowOn(footprint, {kUnitLength, 0})),
          footprint.radius +
              static_cast<int32_t>(ShadowOn(footprint, {0, kUnitLength}))};
}

std::string_view GroundObstacle(const Context& context,
                                const Footprint& footprint) {
  const Terrain& terrain = context.state.terrain;
  const CellGrid& ground = context.navigation().ground();
  const Cell middle = ground.CellAt(footprint.centre);
  const Cell low = ground.CellAt(footprint.centre - HalfBounds(footprint));
  const Cell high = ground.CellAt(footprint.centre + HalfBounds(footprint));
  for (Cell cell = low; cell.z <= high.z; ++cell.z) {
    for (cell.x = low.x; cell.x <= high.x; ++cell.x) {
      const Point place = cell.centre();
      if (cell != middle && footprint.GapTo(place) > 0) continue;
      if (terrain.field().At(place.x, place.z) < terrain.water_level) {
        return "the place is under water";
      }
      if (!ground.Open(cell)) return "the ground is too steep";
      if (terrain.GroundAt(place) == v1::GROUND_LAVA)
        return "the ground is lava";
    }
  }
  return "";
}

void LevelTerrain(Terrain& terrain, const Footprint& footprint) {
  // The ground is level this far out, and then blends into what was there.
  constexpr int32_t kLevelMargin = 3000;
  constexpr int32_t kBlendWidth = 5000;
  const int32_t level =
      terrain.field().At(footprint.centre.x, footprint.centre.z);
  const int32_t extent = footprint.extent() + kLevelMargin + kBlendWidth;
  const Point low = terrain.Clamp(footprint.centre - Point{extent, extent});
  const Point high = terrain.Clamp(footprint.centre + Point{extent, extent});
  for (int32_t z = low.z / kTileMm; z <= high.z / kTileMm; ++z) {
    for (int32_t x = low.x / kTileMm; x <= high.x / kTileMm; ++x) {
      const Row corner = z * (terrain.tiles + 1) + x;
      const int64_t height = terrain.heights[corner];
      const int32_t gap = footprint.GapTo({x * kTileMm, z * kTileMm});
      // A building on the bank must not dam the river.
      if (gap > 0 && height < terrain.water_level) continue;
      const int32_t kept = std::clamp(gap - kLevelMargin, 0, kBlendWidth);
      Assign(terrain.heights, corner,
             level + (height - level) * kept / kBlendWidth);
    }
  }
}

// Up to `count` places that fit, in square rings outwards from `centre`.
std::vector<Point> PlacesRound(Point centre, int32_t spacing, size_t count,
                               auto fits) {
  const int32_t rings = 16 + 2 * SquareRoot(static_cast<int64_t>(count));
  std::vector<Point> places;
  for (int32_t ring = 0; ring <= rings; ++ring) {
    for (int32_t z = -ring; z <= ring; ++z) {
      const int32_t step = std::abs(z) == ring ? 1 : 2 * ring;
      for (int32_t x = -ring; x <= ring; x += step) {
        if (places.size() == count) return places;
        const Point place = centre + Point{x * spacing, z * spacing};
        if (fits(place)) places.push_back(place);
      }
    }
  }
  return places;
}

std::vector<Point> PlacesToWalkOn(const Context& context, const Stats& stats,
                                  Point wanted, size_t count) {
  const Navigation& navigation = context.navigation();
  const Point centre = navigation.NearestOpen(wanted).value_or(wanted);
  const auto region = navigation.RegionNear(centre);
  std::vector<Point> places = PlacesRound(
      centre, 2 * CrowdRadius(stats) + kElbowRoom, count, [&](Point place) {
        return context.state.terrain.Contains(place) &&
               context.grid().OpenAt(place) &&
               navigation.RegionNear(place) == region;
      });
  // Where room runs out, the rest squeeze in.
  for (size_t i = 0; !places.empty() && places.size() < count; ++i) {
    places.push_back(places[i]);
  }
  return places;
}

std::vector<Point> PlacesToStandOn(Context& context, const Stats& stats,
                                   Point centre, Angle angle, size_t count) {
  const Point half = HalfBounds(stats.FootprintAt(centre, angle));
  // Several must keep clear of each other. One can take the first gap.
  const int32_t spacing =
      kCellMm + (count > 1 ? 2 * std::max(half.x, half.z) : 0);
  return PlacesRound(centre, spacing, count, [&](Point place) {
    return PlacementObstacle(context, stats.FootprintAt(place, angle)).empty();
  });
}

template <typename Table>
void AddObjects(Table& table, const Spawning& spawning,
                std::span<const EntityId> ids, std::span<const Point> places) {
  Table added;
  for (size_t i = 0; i < ids.size(); ++i) {
    const Row row = AppendRow(added, ids[i]);
    Edit(added.template_key)[row] = TemplateKeyOf(spawning.template_name);
    Edit(added.player)[row] = spawning.player;
    Edit(added.position)[row] = places[i];
    Edit(added.angle)[row] = spawning.angle;
  }
  InsertRows(table, added);
}

void AddSites(Context& context, const Spawning& spawning,
              std::span<const EntityId> ids, std::span<const Point> places) {
  AddObjects(context.state.sites, spawning, ids, places);
  const Stats& stats = context.statics.OfName(spawning.template_name);
  if (stats.kind == v1::KIND_BUILDING) {
    for (const Point place : places) {
      PrepareGround(context.state, stats.FootprintAt(place, spawning.angle));
    }
  }
  context.sites.Refresh(context.state, context.statics);
}

// Those of `ids` that are not taken, as far as the limit on objects allows.
std::vector<EntityId> FreeIds(State& state, std::span<const EntityId> ids) {
  const size_t objects = CountObjects(state);
  std::vector<EntityId> free;
  for (const EntityId id : ids) {
    if (objects + free.size() < kMaxObjects && id != 0 &&
        !HasObject(state, id)) {
      free.push_back(id);
    }
  }
  return free;
}

}  // namespace

std::string_view PlacementObstacle(Context& context,
                                   const Footprint& footprint) {
  const State& state = context.state;
  if (!state.terrain.Contains(footprint.centre) ||
      !state.terrain.Contains(footprint.centre - HalfBounds(footprint)) ||
      !state.terrain.Contains(footprint.centre + HalfBounds(footprint))) {
    return "the place is off the map";
  }
  context.sites.Refresh(state, context.statics);
  bool taken = false;
  context.sites.ForEachSiteNear(
      footprint, [&](const SpatialGrid::Entry& entry) {
        taken =
            taken ||
            Overlap(
                footprint,
                context.statics.OfSite(state.sites.template_key[entry.row])
                    .FootprintAt(entry.position, state.sites.angle[entry.row]));
      });
  return taken ? "something stands in the way"
               : GroundObstacle(context, footprint);
}

void PrepareGround(State& state, const Footprint& footprint) {
  constexpr int32_t kClearedMargin = 500;
  LevelTerrain(state.terrain, footprint);
  std::vector<Row> covered;
  for (Row row = 0; row < RowCount(state.decorations); ++row) {
    const Point place = state.decorations.position[row];
    if (Within(place, footprint.centre, footprint.extent() + kClearedMargin) &&
        footprint.GapTo(place) <= kClearedMargin) {
      covered.push_back(row);
    }
  }
  EraseRows(state.decorations, covered);
}

std::vector<EntityId> Spawn(Context& context, const Spawning& spawning,
                            std::span<const EntityId> ids) {
  State& state = context.state;
  const Stats& stats = context.statics.OfName(spawning.template_name);
  if (stats.kind == v1::KIND_UNSPECIFIED ||
      (spawning.player != kNature &&
       !context.statics.HasPlayer(spawning.player))) {
    return {};
  }
  context.sites.Refresh(state, context.statics);
  std::vector<EntityId> used = FreeIds(state, ids);
  const Point centre = state.terrain.Clamp(spawning.place);
  const bool site =
      stats.kind == v1::KIND_BUILDING || stats.kind == v1::KIND_FEATURE;
  const std::vector<Point> places =
      site
          ? PlacesToStandOn(context, stats, centre, spawning.angle, used.size())
          : PlacesToWalkOn(context, stats, centre, used.size());
  used.resize(places.size());
  if (stats.kind == v1::KIND_DECORATION) {
    AddObjects(state.decorations, spawning, used, places);
    return used;
  }
  if (site) {
    AddSites(context, spawning, used, places);
  } else {
    AddObjects(state.units, spawning, used, places);
    context.units_indexed = false;
  }
  for (const EntityId id : used) {
    Announce(context, v1::Event::TYPE_CREATED, id, spawning.player, stats.name,
             spawning.cause);
  }
  return used;
}

void PlaceSite(Context& context, EntityId id, const Spawning& spawning) {
  AddSites(context, spawning, std::array{id}, std::array{spawning.place});
}

EntityId NextProductOf(State& state, EntityId producer) {
  const Row row = FindOrAddRow(state.producers, producer);
  EntityId id = 0;
  while (id == 0 || HasObject(state, id)) {
    id = HashCombine(producer, ++state.producers.produced[row]);
  }
  return id;
}

}  // namespace retake::rts
