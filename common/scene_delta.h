#ifndef COMMON_SCENE_DELTA_H_
#define COMMON_SCENE_DELTA_H_

#include <optional>

#include "absl/status/status.h"
#include "retake/v1/snapshot.pb.h"

namespace retake {

// What turns `before` into `after`, unless they differ in size or water level,
// or either has objects that are uneven or out of order.
std::optional<v1::SceneDelta> DiffScenes(const v1::Scene& before,
                                         const v1::Scene& after);

// Refuses a delta that does not fit `scene`, and then changes nothing.
absl::Status ApplyDelta(const v1::SceneDelta& delta, v1::Scene& scene);

// The cells of `after` that differ from `before`, which is of the same size.
v1::TerrainCells DiffTerrain(const v1::Terrain& before,
                             const v1::Terrain& after);

// Refuses cells that lie outside `terrain`.
absl::Status ApplyCells(const v1::TerrainCells& cells, v1::Terrain& terrain);

}  // namespace retake

#endif  // COMMON_SCENE_DELTA_H_
