#ifndef SIM_SERVER_DOCUMENT_WORLD_EDITS_H_
#define SIM_SERVER_DOCUMENT_WORLD_EDITS_H_

#include "sim_server/document/draft.h"

namespace retake {

// Makes a validated world edit to a draft.
absl::Status EditWorld(const v1::WorldEdit& edit, Draft& draft);

}  // namespace retake

#endif  // SIM_SERVER_DOCUMENT_WORLD_EDITS_H_
