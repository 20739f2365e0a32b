#include "sim_server/rts/systems/formation.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "sim_server/rts/state/unit_actions.h"
#include "sim_server/rts/systems/crowd.h"
#include "sim_server/rts/systems/paths.h"

namespace retake::rts {
namespace {

constexpr int32_t kClusterRadius = 24'000;

Point CentreOf(const Units& units, std::span<const Row> rows) {
  int64_t x = 0;
  int64_t z = 0;
  for (const Row row : rows) {
    x += units.position[row].x;
    z += units.position[row].z;
  }
  const auto count = static_cast<int64_t>(rows.size());
  return {static_cast<int32_t>(x / count), static_cast<int32_t>(z / count)};
}

// Draws a slot in towards the anchor until no cliff or water parts them.
Point SettleSlot(const Context& context, Regions::Label region, Point anchor,
                 Point offset) {
  constexpr int kSteps = 8;
  const Navigation& navigation = context.navigation();
  for (int step = kSteps; step > 0; --step) {
    const Point slot =
        context.state.terrain.Clamp(anchor + Scaled(offset, step, kSteps));
    if (navigation.ground().Clear(anchor, slot)) {
      return navigation.NearestIn(region, slot);
    }
  }
  return anchor;
}

// Sets the goals. Ranks and files follow how the units stand now, so that few
// of them have to cross.
void AssignSlots(Context& context, std::vector<Row> rows, Regions::Label region,
                 Point anchor) {
  Units& units = context.state.units;
  const Point front = Direction(Heading(anchor - CentreOf(units, rows)));
  const auto sort_along = [&](std::span<Row> part, Point axis) {
    std::sort(part.begin(), part.end(), [&](Row a, Row b) {
      return std::pair(Dot(units.position[a], axis), a) >
             std::pair(Dot(units.position[b], axis), b);
    });
  };
  int32_t spacing = 0;
  for (const Row row : rows) {
    spacing = std::max(spacing, 2 * CrowdRadius(*context.unit_stats[row]));
  }
  spacing += kElbowRoom + kElbowRoom / 4;
  // The step from the middle of a line of `count` to its `index`th member.
  const auto along = [&](Point axis, int64_t index, int64_t count) {
    return Scaled(axis, (count - 1 - 2 * index) * spacing, 2 * kUnitLength);
  };
  const auto count = static_cast<int64_t>(rows.size());
  const int64_t files = SquareRoot(2 * count);
  const int64_t ranks = (count + files - 1) / files;
  sort_along(rows, front);
  for (int64_t rank = 0; rank < ranks; ++rank) {
    const int64_t width = std::min(files, count - rank * files);
    const std::span<Row> line = std::span(rows).subspan(rank * files, width);
    sort_along(line, RightOf(front));
    for (int64_t file = 0; file < width; ++file) {
      units.goal[line[file]] = SettleSlot(
          context, region, anchor,
          along(front, rank, ranks) + along(RightOf(front), file, width));
    }
  }
}

std::vector<std::vector<Row>> Clusters(const Units& units,
                                       std::span<const Row> rows) {
  std::vector<std::vector<Row>> clusters;
  for (const Row row : rows) {
    const auto near = std::find_if(
        clusters.begin(), clusters.end(), [&](const std::vector<Row>& cluster) {
          return Within(units.position[cluster.front()], units.position[row],
                        kClusterRadius);
        });
    (near == clusters.end() ? clusters.emplace_back() : *near).push_back(row);
  }
  return clusters;
}

// The path is that of the most central unit. The others walk beside it.
void SharePath(Context& context, std::span<const Row> cluster) {
  Units& units = context.state.units;
  const Point centre = CentreOf(units, cluster);
  const Row leader =
      *std::min_element(cluster.begin(), cluster.end(), [&](Row a, Row b) {
        return DistanceSquared(units.position[a], centre) <
               DistanceSquared(units.position[b], centre);
      });
  const Point start =
      context.navigation().NearestOpen(units.position[leader]).value_or(centre);
  const uint64_t waypoint = PlanPath(context, start, units.goal[leader]);
  for (const Row row : cluster) SetRoute(units, row, waypoint, units.goal[row]);
}

}  // namespace

void RouteGroup(Context& context, std::span<const Row> units,
                Point destination) {
  const Navigation& navigation = context.navigation();
  std::map<Regions::Label, std::vector<Row>> by_region;
  for (const Row row : units) {
    const Point position = context.state.units.position[row];
    SetRoute(context.state.units, row, 0, position);
    if (const auto region = navigation.RegionNear(position)) {
      by_region[*region].push_back(row);
    }
  }
  for (const auto& [region, rows] : by_region) {
    AssignSlots(context, rows, region,
                navigation.NearestIn(region, destination));
    for (const auto& cluster : Clusters(context.state.units, rows)) {
      SharePath(context, cluster);
    }
  }
}

}  // namespace retake::rts
