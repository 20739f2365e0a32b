#include "sim_server/rts/lint/map_lint.h"

#include <algorithm>
#include <map>
#include <memory>
#include <vector>

#include "sim_server/game/findings.h"
#include "sim_server/rts/edits/authored.h"
#include "sim_server/rts/systems/site_index.h"

namespace retake::rts {
namespace {

void PinFinding(v1::Finding& finding, Point place) {
  finding.mutable_at()->set_x(FromThousandths(place.x));
  finding.mutable_at()->set_z(FromThousandths(place.z));
}

void FindUnitsInDanger(const State& state, const Navigation& navigation,
                       const Revision& revision, v1::Findings& findings) {
  const Terrain& terrain = state.terrain;
  for (Row row = 0; row < RowCount(state.units); ++row) {
    const Point place = state.units.position[row];
    const bool lava = terrain.GroundAt(place) == v1::GROUND_LAVA;
    const bool deep =
        !navigation.ground().OpenAt(place) &&
        terrain.field().At(place.x, place.z) < terrain.water_level;
    if (!lava && !deep) continue;
    const AuthoredObject& unit = *revision.entities().Find(state.units.id[row]);
    PinFinding(
        AddFinding(findings, lava ? "unit_in_lava" : "unit_in_deep_water",
                   "entities." + unit.uuid,
                   fmt::format("player {}'s {} starts {}", unit.entity.player(),
                               unit.entity.template_(),
                               lava ? "on lava" : "in deep water")),
        place);
  }
}

struct PlayerStart {
  PlayerNumber player;
  Regions::Label region;
  Point place;
};

// A player starts where most of its units and buildings are.
std::vector<PlayerStart> StartsOf(const State& state,
                                  const Navigation& navigation) {
  std::map<PlayerNumber, std::map<Regions::Label, std::vector<Point>>> places;
  const auto gather = [&](const auto& table) {
    for (Row row = 0; row < RowCount(table); ++row) {
      if (table.player[row] == kNature) continue;
      if (const auto region = navigation.RegionNear(table.position[row])) {
        places[table.player[row]][*region].push_back(table.position[row]);
      }
    }
  };
  gather(state.units);
  gather(state.sites);
  std::vector<PlayerStart> starts;
  for (const auto& [player, regions] : places) {
    const auto main = std::ranges::max_element(
        regions, {}, [](const auto& entry) { return entry.second.size(); });
    starts.push_back({player, main->first, main->second.front()});
  }
  return starts;
}

// Units do walk over lava, but a way that kills them is no way.
Navigation AvoidingLava(const Terrain& terrain, const Navigation& navigation) {
  auto open = std::make_shared<CellGrid>(navigation.grid());
  for (Cell cell; cell.z < open->side(); ++cell.z) {
    for (cell.x = 0; cell.x < open->side(); ++cell.x) {
      if (terrain.GroundAt(cell.centre()) == v1::GROUND_LAVA) open->Block(cell);
    }
  }
  return {open, {}};
}

void FindCutOffStarts(const State& state, const Navigation& navigation,
                      v1::Findings& findings) {
  constexpr int32_t kSampleSpacing = 4 * kCellMm;
  const std::vector<PlayerStart> starts = StartsOf(state, navigation);
  // The mainland has the most players, and then the most ground.
  std::map<Regions::Label, std::pair<int, int>> weights;
  for (const PlayerStart& start : starts) ++weights[start.region].first;
  if (weights.size() < 2) return;
  for (int32_t z = 0; z < state.terrain.side(); z += kSampleSpacing) {
    for (int32_t x = 0; x < state.terrain.side(); x += kSampleSpacing) {
      if (!navigation.grid().OpenAt({x, z})) continue;
      ++weights[navigation.RegionNear({x, z}).value_or(0)].second;
    }
  }
  const Regions::Label mainland =
      std::ranges::max_element(weights, {}, [](const auto& entry) {
        return entry.second;
      })->first;
  const PlayerNumber other =
      std::ranges::find(starts, mainland, &PlayerStart::region)->player;
  for (const PlayerStart& start : starts) {
    if (start.region == mainland) continue;
    PinFinding(
        AddFinding(findings, "cut_off_start",
                   fmt::format("players.{}", start.player),
                   fmt::format("player {}'s start is cut off: no unit can "
                               "walk from there to player {}'s",
                               start.player, other)),
        start.place);
  }
}

}  // namespace

v1::Findings LintMap(const RevisionPtr& revision, NavigationCache& cache) {
  Statics statics(revision);
  const State state = InitialState(statics);
  SiteIndex sites(cache);
  sites.Refresh(state, statics);
  v1::Findings findings;
  FindUnitsInDanger(state, sites.navigation(), *revision, findings);
  FindCutOffStarts(state, AvoidingLava(state.terrain, sites.navigation()),
                   findings);
  return findings;
}

}  // namespace retake::rts
