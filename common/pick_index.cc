#include "common/pick_index.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "common/transform.h"
#include "common/units.h"

namespace retake {
namespace {

constexpr double kPickSlack = 1;

}  // namespace

PickIndex::PickIndex(const v1::Scene& scene) {
  for (const auto* objects : {&scene.entities(), &scene.nonentities()}) {
    for (int row = 0; row < objects->id_size(); ++row) {
      const auto found = scene.templates().find(objects->template_(row));
      if (found == scene.templates().end()) continue;
      const v1::TemplateView& view = found->second;
      const double radius = view.width() > 0
                                ? std::hypot(view.width(), view.depth()) / 2
                                : view.radius();
      footprints_.push_back(
          {FromThousandths(objects->x(row)), FromThousandths(objects->z(row)),
           Degrees(static_cast<Angle>(objects->angle(row))), view.width() / 2,
           view.depth() / 2, radius, objects == &scene.nonentities(),
           objects->id(row)});
      widest_ = std::max(widest_, radius);
    }
  }
  std::ranges::sort(footprints_, {}, &Footprint::x);
}

std::optional<EntityId> PickIndex::At(double x, double z) const {
  const double reach = widest_ + 2 * kPickSlack;
  std::optional<std::tuple<bool, double, EntityId>> best;
  for (auto at =
           std::ranges::lower_bound(footprints_, x - reach, {}, &Footprint::x);
       at != footprints_.end() && at->x <= x + reach; ++at) {
    const double distance = std::hypot(x - at->x, z - at->z);
    if (!(distance <= at->radius + kPickSlack)) continue;
    if (at->half_width > 0) {
      const Transform local = ToLocal({at->x, at->z, at->degrees}, {x, z, 0});
      if (std::abs(local.x) > at->half_width + kPickSlack ||
          std::abs(local.z) > at->half_depth + kPickSlack) {
        continue;
      }
    }
    const std::tuple rank(at->decoration, distance, at->id);
    if (!best || rank < *best) best = rank;
  }
  if (!best) return std::nullopt;
  return std::get<EntityId>(*best);
}

}  // namespace retake
