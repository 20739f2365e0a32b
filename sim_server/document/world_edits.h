#ifndef SIM_SERVER_DOCUMENT_WORLD_EDITS_H_
#define SIM_SERVER_DOCUMENT_WORLD_EDITS_H_

#include "retake/v1/input.pb.h"
#include "sim_server/document/draft.h"

namespace retake {

// Makes an edit of dynamic data, which has passed ValidateWorldEdit, in a
// draft.
absl::Status EditWorld(const v1::WorldEdit& edit, Draft& draft);

}  // namespace retake

#endif  // SIM_SERVER_DOCUMENT_WORLD_EDITS_H_
