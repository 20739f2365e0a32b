// How the players stand at the end, and which ways their units took.
#include <algorithm>
#include <cmath>
#include <map>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/timeline/impact/comparison.h"

namespace retake {
namespace {

int UnitsOf(const v1::Scene& scene, uint32_t player) {
  const v1::ObjectColumns& all = scene.entities();
  int count = 0;
  for (int row = 0; row < all.id_size(); ++row) {
    if (all.player(row) != player) continue;
    const auto view = scene.templates().find(all.template_(row));
    if (view != scene.templates().end() && view->second.kind() == v1::KIND_UNIT)
      ++count;
  }
  return count;
}

std::string StockDifferences(const v1::Resources& then,
                             const v1::Resources& now) {
  std::vector<std::string> parts;
  const auto compare = [&](std::string_view name, auto amount) {
    if ((then.*amount)() == (now.*amount)()) return;
    parts.push_back(
        fmt::format("{} {}, not {}", (now.*amount)(), name, (then.*amount)()));
  };
  compare("food", &v1::Resources::food);
  compare("wood", &v1::Resources::wood);
  compare("stone", &v1::Resources::stone);
  compare("metal", &v1::Resources::metal);
  return fmt::format("{}", fmt::join(parts, "; "));
}

}  // namespace

void CompareEndings(Comparison& runs) {
  if (runs.before.samples().empty() || runs.after.samples().empty()) return;
  const Tick end = runs.after.samples().back().tick;
  const v1::Scene& then = runs.before.ending();
  const v1::Scene& now = runs.after.ending();
  const std::map<uint32_t, v1::Player> players(now.overlay().players().begin(),
                                               now.overlay().players().end());
  for (const auto& [number, player] : players) {
    if (const int units = UnitsOf(now, number);
        units != UnitsOf(then, number)) {
      runs.Add(
          Gravity::kBalance, "army", end,
          fmt::format("player {} ends with {}, not {}", number,
                      Counted(units, "unit", "units"), UnitsOf(then, number)),
          number);
    }
    const auto old = then.overlay().players().find(number);
    if (old == then.overlay().players().end()) continue;
    const std::string stock =
        StockDifferences(old->second.resources(), player.resources());
    if (stock.empty()) continue;
    runs.Add(Gravity::kBalance, "resources", end,
             fmt::format("player {} ends with {}", number, stock), number);
  }
}

void ComparePaths(Comparison& runs) {
  constexpr double kNoticeableMetres = 4;
  const auto& old_samples = runs.before.samples();
  const auto& new_samples = runs.after.samples();
  std::map<EntityId, double> widest;
  Tick first = 0;
  for (size_t i = 0; i < std::min(old_samples.size(), new_samples.size());
       ++i) {
    auto then = old_samples[i].units.begin();
    const auto end = old_samples[i].units.end();
    for (const Story::Whereabouts& now : new_samples[i].units) {
      while (then != end && then->id < now.id) ++then;
      if (then == end || then->id != now.id) continue;
      const double apart = std::hypot(now.x - then->x, now.z - then->z) / 1000;
      if (apart < kNoticeableMetres) continue;
      if (widest.empty()) first = new_samples[i].tick;
      widest[now.id] = std::max(widest[now.id], apart);
    }
  }
  if (widest.empty()) return;
  std::vector<EntityId> ids;
  ids.reserve(widest.size());
  for (const auto& [id, apart] : widest) ids.push_back(id);
  std::ranges::stable_sort(ids, std::greater(),
                           [&](EntityId id) { return widest[id]; });
  runs.Add(Gravity::kPath, "path", first,
           fmt::format("{} another way from {} on, up to {:.0f} m from before",
                       Counted(ids.size(), "unit goes", "units go"),
                       runs.Clock(first), widest[ids.front()]),
           0, ids);
}

}  // namespace retake
