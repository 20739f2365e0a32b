#include "common/scene_delta.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <vector>

#include "common/ids.h"
#include "common/status.h"

namespace retake {
namespace {

using google::protobuf::RepeatedField;

// Calls `visit` with each column of `target`, and that of each of `sources`.
template <typename Visit, typename... Sources>
void ForEachColumn(const Visit& visit, v1::ObjectColumns& target,
                   const Sources&... sources) {
  visit(*target.mutable_id(), sources.id()...);
  visit(*target.mutable_template_(), sources.template_()...);
  visit(*target.mutable_player(), sources.player()...);
  visit(*target.mutable_x(), sources.x()...);
  visit(*target.mutable_z(), sources.z()...);
  visit(*target.mutable_angle(), sources.angle()...);
  visit(*target.mutable_health(), sources.health()...);
  visit(*target.mutable_full_health(), sources.full_health()...);
  visit(*target.mutable_unbuilt(), sources.unbuilt()...);
}

// Every column but the ids, as bare words, to compare rows quickly.
using ColumnWords = std::array<const uint32_t*, 8>;

ColumnWords WordsOf(const v1::ObjectColumns& objects) {
  return {objects.template_().data(),
          objects.player().data(),
          reinterpret_cast<const uint32_t*>(objects.x().data()),
          reinterpret_cast<const uint32_t*>(objects.z().data()),
          objects.angle().data(),
          objects.health().data(),
          objects.full_health().data(),
          objects.unbuilt().data()};
}

template <typename T>
bool StrictlyAscending(const RepeatedField<T>& values) {
  return std::adjacent_find(values.begin(), values.end(),
                            std::greater_equal<>()) == values.end();
}

bool IsSortedTable(const v1::ObjectColumns& objects) {
  return HasEqualColumns(objects) && StrictlyAscending(objects.id());
}

void DiffObjects(const v1::ObjectColumns& before,
                 const v1::ObjectColumns& after, v1::ObjectDelta& delta) {
  const ColumnWords old_words = WordsOf(before);
  const ColumnWords new_words = WordsOf(after);
  const int old_count = before.id_size();
  std::vector<int> changed;
  int old_row = 0;
  for (int row = 0; row < after.id_size(); ++row) {
    const EntityId id = after.id(row);
    while (old_row < old_count && before.id(old_row) < id) {
      delta.add_removed(before.id(old_row++));
    }
    uint32_t difference = 1;
    if (old_row < old_count && before.id(old_row) == id) {
      difference = 0;
      for (size_t column = 0; column < new_words.size(); ++column) {
        difference |= old_words[column][old_row] ^ new_words[column][row];
      }
      ++old_row;
    }
    if (difference != 0) changed.push_back(row);
  }
  while (old_row < old_count) delta.add_removed(before.id(old_row++));

  if (changed.empty()) return;
  ForEachColumn(
      [&changed](auto& target, const auto& source) {
        target.Reserve(static_cast<int>(changed.size()));
        for (const int row : changed) target.AddAlreadyReserved(source[row]);
      },
      *delta.mutable_changed(), after);
}

// For each object after a delta, its old row, or the complement (~) of its row
// among the changed ones.
using RowSources = std::vector<int>;

absl::StatusOr<RowSources> PlanObjects(const v1::ObjectDelta& delta,
                                       const v1::ObjectColumns& objects) {
  const v1::ObjectColumns& changed = delta.changed();
  if (!IsSortedTable(changed) || !HasEqualColumns(objects)) {
    return BadInput("a delta's objects are uneven or out of order");
  }
  RowSources sources;
  sources.reserve(objects.id_size() + changed.id_size());
  int next_changed = 0;
  int next_removed = 0;
  for (int row = 0; row < objects.id_size(); ++row) {
    const EntityId id = objects.id(row);
    while (next_changed < changed.id_size() && changed.id(next_changed) < id) {
      sources.push_back(~next_changed++);
    }
    if (next_changed < changed.id_size() && changed.id(next_changed) == id) {
      sources.push_back(~next_changed++);
    } else if (next_removed < delta.removed_size() &&
               delta.removed(next_removed) == id) {
      ++next_removed;
    } else {
      sources.push_back(row);
    }
  }
  while (next_changed < changed.id_size()) sources.push_back(~next_changed++);
  if (next_removed < delta.removed_size()) {
    return BadInput("a delta removes object {}, which is not in the scene",
                    Hex(delta.removed(next_removed)));
  }
  return sources;
}

void ApplyObjects(const v1::ObjectDelta& delta, const RowSources& sources,
                  v1::ObjectColumns& objects) {
  if (delta.removed().empty() && delta.changed().id().empty()) return;
  v1::ObjectColumns merged;
  ForEachColumn(
      [&sources](auto& target, const auto& kept, const auto& changed) {
        if (sources.empty()) return;
        const auto count = static_cast<int>(sources.size());
        target.Reserve(count);
        auto* next = target.AddNAlreadyReserved(count);
        // Picked by index: which side a row comes from is unpredictable.
        const std::array sides = {kept.data(), changed.data()};
        for (const int source : sources) {
          *next++ = sides[source < 0][source < 0 ? ~source : source];
        }
      },
      merged, objects, delta.changed());
  objects = std::move(merged);
}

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

bool HasEqualColumns(const v1::ObjectColumns& objects) {
  const int count = objects.id_size();
  return objects.template__size() == count && objects.player_size() == count &&
         objects.x_size() == count && objects.z_size() == count &&
         objects.angle_size() == count && objects.health_size() == count &&
         objects.full_health_size() == count && objects.unbuilt_size() == count;
}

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
  ASSIGN_OR_RETURN(const RowSources entities,
                   PlanObjects(delta.entities(), scene.entities()));
  ASSIGN_OR_RETURN(const RowSources nonentities,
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
