#include "common/scene_delta.h"

#include <algorithm>
#include <cstring>

#include "common/object_delta.h"
#include "common/status.h"

namespace retake {
namespace {

using google::protobuf::RepeatedField;

void DiffValues(const RepeatedField<int32_t>& before,
                const RepeatedField<int32_t>& after,
                RepeatedField<uint32_t>& indices,
                RepeatedField<int32_t>& values) {
  // Few cells change at a time, so skip equal blocks at memcmp's speed.
  constexpr int kBlock = 256;
  const int count = std::min(before.size(), after.size());
  for (int start = 0; start < count; start += kBlock) {
    const int end = std::min(start + kBlock, count);
    if (std::memcmp(before.data() + start, after.data() + start,
                    (end - start) * sizeof(int32_t)) == 0) {
      continue;
    }
    for (int i = start; i < end; ++i) {
      if (before[i] == after[i]) continue;
      indices.Add(i);
      values.Add(after[i]);
    }
  }
}

absl::Status CheckCellIndices(std::string_view kind,
                              const RepeatedField<uint32_t>& indices,
                              int values, int available) {
  if (indices.size() != values) {
    return BadInput("{} terrain {}s come with {} values", indices.size(), kind,
                    values);
  }
  for (const uint32_t index : indices) {
    if (index >= static_cast<uint32_t>(available)) {
      return BadInput("{} {} is outside the terrain, which has {}", kind, index,
                      available);
    }
  }
  return absl::OkStatus();
}

void DiffTemplates(const v1::Scene& before, const v1::Scene& after,
                   v1::SceneDelta& delta) {
  for (const auto& [key, view] : after.templates()) {
    const auto old = before.templates().find(key);
    if (old == before.templates().end() ||
        old->second.SerializeAsString() != view.SerializeAsString()) {
      (*delta.mutable_templates())[key] = view;
    }
  }
  for (const auto& [key, view] : before.templates()) {
    if (!after.templates().contains(key)) delta.add_removed_templates(key);
  }
  std::sort(delta.mutable_removed_templates()->begin(),
            delta.mutable_removed_templates()->end());
}

bool SameTerrainShape(const v1::Terrain& a, const v1::Terrain& b) {
  return a.tiles() == b.tiles() && a.water_level() == b.water_level() &&
         a.heights_size() == b.heights_size() &&
         a.ground_size() == b.ground_size();
}

}  // namespace

std::optional<v1::SceneDelta> DiffScenes(const v1::Scene& before,
                                         const v1::Scene& after) {
  if (!SameTerrainShape(before.terrain(), after.terrain())) return std::nullopt;
  for (const v1::Scene* scene : {&before, &after}) {
    if (!IsSortedTable(scene->entities()) ||
        !IsSortedTable(scene->nonentities())) {
      return std::nullopt;
    }
  }
  v1::SceneDelta delta;
  *delta.mutable_terrain() = DiffTerrain(before.terrain(), after.terrain());
  DiffTemplates(before, after, delta);
  DiffObjects(before.entities(), after.entities(), *delta.mutable_entities());
  DiffObjects(before.nonentities(), after.nonentities(),
              *delta.mutable_nonentities());
  if (after.has_overlay()) *delta.mutable_overlay() = after.overlay();
  return delta;
}

absl::Status ApplyDelta(const v1::SceneDelta& delta, v1::Scene& scene) {
  ASSIGN_OR_RETURN(const RowPlan entities,
                   PlanObjects(delta.entities(), scene.entities()));
  ASSIGN_OR_RETURN(const RowPlan nonentities,
                   PlanObjects(delta.nonentities(), scene.nonentities()));
  // The last step that can refuse, and the first that changes anything.
  RETURN_IF_ERROR(ApplyCells(delta.terrain(), *scene.mutable_terrain()));

  ApplyObjects(delta.entities(), entities, *scene.mutable_entities());
  ApplyObjects(delta.nonentities(), nonentities, *scene.mutable_nonentities());
  for (const uint32_t key : delta.removed_templates()) {
    scene.mutable_templates()->erase(key);
  }
  for (const auto& [key, view] : delta.templates()) {
    (*scene.mutable_templates())[key] = view;
  }
  *scene.mutable_overlay() = delta.overlay();
  return absl::OkStatus();
}

v1::TerrainCells DiffTerrain(const v1::Terrain& before,
                             const v1::Terrain& after) {
  v1::TerrainCells cells;
  DiffValues(before.heights(), after.heights(), *cells.mutable_corners(),
             *cells.mutable_heights());
  DiffValues(before.ground(), after.ground(), *cells.mutable_tiles(),
             *cells.mutable_ground());
  return cells;
}

absl::Status ApplyCells(const v1::TerrainCells& cells, v1::Terrain& terrain) {
  RETURN_IF_ERROR(CheckCellIndices(
      "corner", cells.corners(), cells.heights_size(), terrain.heights_size()));
  RETURN_IF_ERROR(CheckCellIndices("tile", cells.tiles(), cells.ground_size(),
                                   terrain.ground_size()));
  for (int i = 0; i < cells.corners_size(); ++i) {
    terrain.set_heights(static_cast<int>(cells.corners(i)), cells.heights(i));
  }
  for (int i = 0; i < cells.tiles_size(); ++i) {
    terrain.set_ground(static_cast<int>(cells.tiles(i)), cells.ground(i));
  }
  return absl::OkStatus();
}

}  // namespace retake
