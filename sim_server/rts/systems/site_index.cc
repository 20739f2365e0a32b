#include "sim_server/rts/systems/site_index.h"

#include <array>

#include "common/hash.h"
#include "sim_server/rts/state/type_memo.h"

namespace retake::rts {

void SiteIndex::Refresh(const State& state, Statics& statics) {
  const Sites& sites = state.sites;
  const uint64_t sites_digest = HashArray<uint64_t>(
      std::array{sites.template_key.digest(), sites.player.digest(),
                 sites.position.digest(), sites.angle.digest()});
  if (sites_digest != sites_digest_) {
    sites_digest_ = sites_digest;
    IndexSites(sites, statics);
  }
  for (const TemplateKey key : templates_) statics.OfSite(key);

  const Terrain& terrain = state.terrain;
  const uint64_t ground_digest =
      HashCombine(terrain.heights.digest(), terrain.water_level);
  const uint64_t digest = HashCombine(ground_digest, obstacles_digest_);
  if (digest == navigation_digest_) return;
  navigation_digest_ = digest;
  navigation_ = cache_.navigation.Get(digest, [&] {
    const auto ground = cache_.ground.Get(ground_digest, [&] {
      return std::make_shared<WalkableGround>(terrain,
                                              cache_.ground.Latest().get());
    });
    return std::make_shared<Navigation>(
        std::shared_ptr<const CellGrid>(ground, &ground->grid()), obstacles_);
  });
}

const Stats& SiteIndex::NoteTemplate(TemplateKey key, Statics& statics) {
  const Stats& stats = statics.OfSite(key);
  templates_.push_back(key);
  const std::array shape = {stats.radius, stats.half_width, stats.half_depth,
                            int32_t{stats.passable}};
  obstacles_digest_ = HashArray<int32_t>(shape, obstacles_digest_);
  largest_extent_ =
      std::max(largest_extent_, stats.FootprintAt({}, 0).extent());
  return stats;
}

void SiteIndex::IndexSites(const Sites& sites, Statics& statics) {
  constexpr int32_t kBuildingCellMm = 32'000;
  constexpr int32_t kSiteCellMm = 16'000;
  TypeMemo<const Stats*> seen;
  std::vector<SpatialGrid::Entry> buildings;
  std::vector<SpatialGrid::Entry> all(RowCount(sites));
  stores_.clear();
  largest_extent_ = 0;
  templates_.clear();
  armed_buildings_.clear();
  obstacles_.clear();
  obstacles_.reserve(RowCount(sites));
  largest_building_extent_ = 0;
  obstacles_digest_ = *sites_digest_;
  for (Row row = 0; row < RowCount(sites); ++row) {
    const TemplateKey key = sites.template_key[row];
    const Stats& stats =
        *seen.Get(key, kNature, [&] { return &NoteTemplate(key, statics); });
    // Made in place: copying a value that was just put together stalls.
    const Point centre = sites.position[row];
    if (!stats.passable) {
      obstacles_.emplace_back() = stats.FootprintAt(centre, sites.angle[row]);
    }
    all[row] = {centre, row, 0, static_cast<PlayerNumber>(stats.supply)};
    if (stats.kind != v1::KIND_BUILDING) continue;
    if (stats.stores != decltype(stats.stores){}) stores_.push_back(row);
    buildings.push_back({centre, row, 0, sites.player[row]});
    largest_building_extent_ =
        std::max(largest_building_extent_, stats.FootprintAt({}, 0).extent());
    if (stats.armed()) armed_buildings_.push_back(row);
  }
  rows_.Learn(sites.id.values());
  by_supply_.Rebuild(all, kSiteCellMm);
  buildings_.Rebuild(buildings, kBuildingCellMm);
}

}  // namespace retake::rts
