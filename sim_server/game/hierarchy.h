#ifndef SIM_SERVER_GAME_HIERARCHY_H_
#define SIM_SERVER_GAME_HIERARCHY_H_

#include <vector>

#include "absl/status/statusor.h"
#include "common/transform.h"
#include "sim_server/game/revision.h"

// Parents and children. Either may be an entity or a nonentity.
namespace retake {

Transform TransformOf(const v1::Entity& entity);
void SetTransform(const Transform& transform, v1::Entity& entity);

// From the parent up. Refuses a missing parent, a cycle and too great a depth.
absl::StatusOr<std::vector<const AuthoredObject*>> AncestorsOf(
    const AuthoredObject& object, const Revision::Parts& parts);

// Brings the world transform of every child with sound ancestors up to date.
void PlaceChildren(Revision::Parts& parts);

}  // namespace retake

#endif  // SIM_SERVER_GAME_HIERARCHY_H_
