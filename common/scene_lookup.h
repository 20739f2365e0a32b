#ifndef COMMON_SCENE_LOOKUP_H_
#define COMMON_SCENE_LOOKUP_H_

#include <algorithm>
#include <optional>

#include "common/ids.h"
#include "retake/v1/snapshot.pb.h"

namespace retake {

inline std::optional<int> RowOf(const v1::ObjectColumns& objects, EntityId id) {
  const auto at =
      std::lower_bound(objects.id().begin(), objects.id().end(), id);
  if (at == objects.id().end() || *at != id) return std::nullopt;
  return static_cast<int>(at - objects.id().begin());
}

inline bool Holds(const v1::Scene& scene, EntityId id) {
  return RowOf(scene.entities(), id) || RowOf(scene.nonentities(), id);
}

// The object that an edit adds, updates or removes.
inline EntityId SubjectOf(const v1::WorldEdit& edit) {
  if (edit.has_add()) return EntityIdOf(edit.add().uuid());
  return edit.has_remove() ? edit.remove().id() : edit.update().id();
}

}  // namespace retake

#endif  // COMMON_SCENE_LOOKUP_H_
