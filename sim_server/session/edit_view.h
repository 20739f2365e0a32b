#ifndef SIM_SERVER_SESSION_EDIT_VIEW_H_
#define SIM_SERVER_SESSION_EDIT_VIEW_H_

#include <vector>

#include "absl/status/statusor.h"
#include "retake/v1/snapshot.pb.h"
#include "sim_server/game/revision.h"

namespace retake {

// Draws a scenario as design mode shows it. Call the steps in order.
class EditViewBuilder {
 public:
  explicit EditViewBuilder(const Revision& revision)
      : parts_(revision.parts()) {}

  // Refuses an object whose parent or template is missing.
  absl::Status ResolveReferences();
  void ComputeTransforms();
  void BindLooks();
  v1::Scene Finish() && { return std::move(scene_); }

 private:
  Revision::Parts parts_;
  // Of the entities, and then of the nonentities.
  std::vector<const v1::Template*> templates_;
  v1::Scene scene_;
};

// All the steps.
absl::StatusOr<v1::Scene> EditViewOf(const Revision& revision);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_EDIT_VIEW_H_
