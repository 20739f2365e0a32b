#ifndef SIM_SERVER_SESSION_PICTURES_H_
#define SIM_SERVER_SESSION_PICTURES_H_

#include <memory>

#include "common/pick_index.h"
#include "retake/v1/snapshot.pb.h"
#include "sim_server/session/workspace.h"

// The scenes that members see. Each is drawn once, and kept while it holds.
namespace retake {

using ScenePtr = std::shared_ptr<const v1::Scene>;

// The world at the shared playhead.
absl::StatusOr<ScenePtr> WorldScene(Workspace& space);
// That or, in design mode, the document. Recovery has no scene.
absl::StatusOr<ScenePtr> SceneOf(Workspace& space);
// That, or the world at the caller's private playhead.
absl::StatusOr<ScenePtr> SceneFor(Workspace& space, const v1::Caller& caller);
// The hash of the state that the caller sees in a test.
absl::StatusOr<uint64_t> HashFor(Workspace& space, const v1::Caller& caller);

// The shared scene with the edits of the open interactions. Null if they have
// none.
absl::StatusOr<ScenePtr> PreviewScene(Workspace& space);

// The objects of the caller's scene, by place.
absl::StatusOr<std::shared_ptr<const PickIndex>> PicksOf(Workspace& space);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_PICTURES_H_
