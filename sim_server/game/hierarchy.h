#ifndef SIM_SERVER_GAME_HIERARCHY_H_
#define SIM_SERVER_GAME_HIERARCHY_H_

#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "common/transform.h"
#include "sim_server/game/revision.h"

// Parents and children. Either may be an entity or a nonentity.
namespace retake {

Transform TransformOf(const v1::Entity& entity);
void SetTransform(const Transform& transform, v1::Entity& entity);

// Of a child.
EntityId ParentOf(const AuthoredObject& object);

// From the parent up. Refuses a missing parent, a cycle and too great a depth.
absl::StatusOr<std::vector<const AuthoredObject*>> AncestorsOf(
    const AuthoredObject& object, const Revision::Parts& parts);
// The same, where `find` gives the object with an id, or null.
absl::StatusOr<std::vector<const AuthoredObject*>> AncestorsOf(
    const AuthoredObject& object,
    absl::FunctionRef<const AuthoredObject*(EntityId)> find);

// Where its own and its ancestors' authored transforms put an object.
Transform WorldTransformOf(const AuthoredObject& object,
                           const std::vector<const AuthoredObject*>& ancestors);

// Places many objects at one step each, however deep they lie.
class Placements {
 public:
  // `parts` must outlive it, and stay as it is.
  explicit Placements(const Revision::Parts& parts) : parts_(parts) {}

  // Nothing where AncestorsOf refuses.
  std::optional<Transform> Of(const AuthoredObject& object);

 private:
  struct Placement {
    Transform world;
    size_t depth;
  };

  const Revision::Parts& parts_;
  absl::flat_hash_map<const AuthoredObject*, std::optional<Placement>> known_;
};

// Brings the world transform of every child with sound ancestors up to date.
void PlaceChildren(Revision::Parts& parts);

}  // namespace retake

#endif  // SIM_SERVER_GAME_HIERARCHY_H_
