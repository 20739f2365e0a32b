#ifndef SIM_SERVER_RTS_SYSTEMS_SITE_INDEX_H_
#define SIM_SERVER_RTS_SYSTEMS_SITE_INDEX_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "sim_server/rts/nav/navigation.h"
#include "sim_server/rts/state/row_finder.h"
#include "sim_server/rts/state/state.h"
#include "sim_server/rts/statics.h"
#include "sim_server/rts/systems/spatial_grid.h"

namespace retake::rts {

// What follows from the terrain and the sites. It notices changes by the
// columns' digests, so nothing has to tell it of them.
class SiteIndex {
 public:
  explicit SiteIndex(NavigationCache& cache) : cache_(cache) {}

  // Also logs the template of every site. While nothing has changed, its cost
  // follows the number of templates.
  void Refresh(const State& state, Statics& statics);

  const Navigation& navigation() const { return *navigation_; }
  const RowFinder& rows() const { return rows_; }
  const SpatialGrid& buildings() const { return buildings_; }
  int32_t largest_building_extent() const { return largest_building_extent_; }
  const std::vector<Row>& armed_buildings() const { return armed_buildings_; }
  // The buildings that take any resource.
  const std::vector<Row>& stores() const { return stores_; }

  // These visit as SpatialGrid::ForEachNear does.
  void ForEachSupplyNear(v1::Resource resource, Point place,
                         const int32_t& reach, auto visit) const {
    by_supply_.ForEachNear(place, reach, MaskOf(resource), visit);
  }
  void ForEachSiteNear(const Footprint& footprint, auto visit) const {
    by_supply_.ForEachNear(footprint.centre,
                           footprint.extent() + largest_extent_, ~PlayerMask{0},
                           visit);
  }

 private:
  const Stats& NoteTemplate(TemplateKey key, Statics& statics);
  void IndexSites(const Sites& sites, Statics& statics);

  NavigationCache& cache_;
  std::optional<uint64_t> sites_digest_;
  std::vector<TemplateKey> templates_;
  RowFinder rows_;
  SpatialGrid buildings_;
  int32_t largest_building_extent_ = 0;
  std::vector<Row> armed_buildings_;
  std::vector<Row> stores_;
  // Every site, with the resource that it supplies in place of its player.
  SpatialGrid by_supply_;
  int32_t largest_extent_ = 0;
  std::vector<Footprint> obstacles_;
  uint64_t obstacles_digest_ = 0;
  std::optional<uint64_t> navigation_digest_;
  std::shared_ptr<const Navigation> navigation_;
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_SYSTEMS_SITE_INDEX_H_
