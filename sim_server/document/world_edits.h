#ifndef SIM_SERVER_DOCUMENT_WORLD_EDITS_H_
#define SIM_SERVER_DOCUMENT_WORLD_EDITS_H_

#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "sim_server/document/draft.h"

namespace retake {

// Makes validated world edits to a draft. Looking at a draft costs a pass over
// its objects, so it looks again only for an edit that depends on an earlier
// one.
class WorldEditor {
 public:
  explicit WorldEditor(Draft& draft) : draft_(draft) {}

  absl::Status Apply(const v1::WorldEdit& edit);
  // Call it when anything else has changed the draft.
  void Forget() { seen_.reset(); }

 private:
  void Look();
  // The objects that the edit reads or writes, apart from any new parent.
  std::vector<EntityId> Involved(const v1::WorldEdit& edit);
  // The object and all below it, parents first.
  std::vector<EntityId> Family(EntityId id);

  Draft& draft_;
  RevisionPtr seen_;
  // What has been edited since.
  absl::flat_hash_set<EntityId> touched_;
  std::optional<absl::flat_hash_map<EntityId, std::vector<EntityId>>> children_;
};

}  // namespace retake

#endif  // SIM_SERVER_DOCUMENT_WORLD_EDITS_H_
