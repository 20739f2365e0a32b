#include "sim_server/timeline/impact/story.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "common/status.h"

namespace retake {

std::vector<Tick> Story::SampleTicks(Tick from, Tick to) {
  constexpr Tick kClosest = 10;
  constexpr Tick kMostSamples = 200;
  const Tick spacing = std::max(kClosest, (to - from) / kMostSamples);
  std::vector<Tick> ticks;
  for (Tick tick = from; tick < to; tick += spacing) ticks.push_back(tick);
  ticks.push_back(to);
  return ticks;
}

absl::Status Story::Observe(const World& world) {
  ASSIGN_OR_RETURN(ending_, world.Render());
  absl::flat_hash_set<TemplateKey> mobile;
  for (const auto& [key, view] : ending_.templates()) {
    if (view.kind() == v1::KIND_UNIT) mobile.insert(key);
  }
  Sample& sample = samples_.emplace_back();
  sample.tick = world.tick();
  const v1::ObjectColumns& all = ending_.entities();
  for (int row = 0; row < all.id_size(); ++row) {
    if (!mobile.contains(all.template_(row))) continue;
    sample.units.push_back({all.id(row), all.x(row), all.z(row)});
  }
  return absl::OkStatus();
}

v1::Trail Story::TrailOf(EntityId id) const {
  v1::Trail trail;
  trail.set_entity(id);
  for (const Sample& sample : samples_) {
    const auto unit =
        std::ranges::lower_bound(sample.units, id, {}, &Whereabouts::id);
    if (unit == sample.units.end() || unit->id != id) continue;
    v1::Trail::Point& point = *trail.add_points();
    point.set_tick(sample.tick);
    point.set_x(FromThousandths(unit->x));
    point.set_z(FromThousandths(unit->z));
  }
  return trail;
}

}  // namespace retake
