#ifndef SIM_SERVER_RTS_NAV_NAVIGATION_H_
#define SIM_SERVER_RTS_NAV_NAVIGATION_H_

#include <memory>
#include <mutex>
#include <optional>
#include <span>

#include "sim_server/rts/nav/cell_grid.h"
#include "sim_server/rts/nav/ground.h"
#include "sim_server/rts/nav/recent_cache.h"
#include "sim_server/rts/nav/regions.h"
#include "sim_server/rts/state/state.h"

namespace retake::rts {

// Where units can walk. Immutable, and safe to use from any thread.
class Navigation {
 public:
  Navigation(std::shared_ptr<const CellGrid> ground,
             std::span<const Footprint> obstacles);

  // Blocked by the terrain alone.
  const CellGrid& ground() const { return *ground_; }
  // Blocked by the terrain or by a site.
  const CellGrid& grid() const { return grid_; }

  // `place` if it is open, or else the nearest open place, if there is one.
  std::optional<Point> NearestOpen(Point place) const;
  // The region of NearestOpen(place).
  std::optional<Regions::Label> RegionNear(Point place) const;
  // `place` if it is in `region`, or else the nearest place that is.
  Point NearestIn(Regions::Label region, Point place) const;

 private:
  const Regions& regions() const;

  std::shared_ptr<const CellGrid> ground_;
  CellGrid grid_;
  mutable std::once_flag labelled_;
  mutable std::unique_ptr<const Regions> regions_;
};

// Shared by a game's worlds, so that a seek seldom has to build either.
struct NavigationCache {
  RecentCache<WalkableGround> ground;
  RecentCache<Navigation> navigation;
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_NAV_NAVIGATION_H_
