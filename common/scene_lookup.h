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

}  // namespace retake

#endif  // COMMON_SCENE_LOOKUP_H_
