#ifndef SIM_SERVER_RTS_NAV_GROUND_H_
#define SIM_SERVER_RTS_NAV_GROUND_H_

#include <cstdint>
#include <vector>

#include "sim_server/rts/nav/cell_grid.h"
#include "sim_server/rts/state/state.h"

namespace retake::rts {

// The cells that are neither too steep nor too deep under water.
class WalkableGround {
 public:
  // `similar` may be null, or of any terrain. It changes no result, but the
  // rows that the two terrains have in common are copied from it.
  WalkableGround(const Terrain& terrain, const WalkableGround* similar);

  const CellGrid& grid() const { return grid_; }

 private:
  CellGrid grid_;
  // For each row of tiles, of all that its cells follow from.
  std::vector<uint64_t> digests_;
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_NAV_GROUND_H_
