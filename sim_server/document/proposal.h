#ifndef SIM_SERVER_DOCUMENT_PROPOSAL_H_
#define SIM_SERVER_DOCUMENT_PROPOSAL_H_

#include <cstdint>
#include <string_view>

#include "absl/status/statusor.h"
#include "common/status.h"
#include "sim_server/document/draft.h"
#include "sim_server/game/game.h"

namespace retake {

using Edits = google::protobuf::RepeatedPtrField<v1::Edit>;

// The valid revision that some edits would make.
struct Proposal {
  RevisionPtr revision;
  Changes changes;
};

absl::StatusOr<Proposal> Propose(const RevisionPtr& base, const Edits& edits,
                                 const Game& game);

// Stops at the first error, which names its edit where there are several.
template <typename Apply>
absl::Status ForEachEdit(const Edits& edits, Apply apply) {
  for (int i = 0; i < edits.size(); ++i) {
    absl::Status status = apply(edits[i]);
    if (status.ok()) continue;
    if (edits.size() == 1) return status;
    return At(fmt::format("edit {}", i + 1), status);
  }
  return absl::OkStatus();
}

}  // namespace retake

#endif  // SIM_SERVER_DOCUMENT_PROPOSAL_H_
