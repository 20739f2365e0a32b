#ifndef SIM_SERVER_DOCUMENT_CONFLICTS_H_
#define SIM_SERVER_DOCUMENT_CONFLICTS_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "retake/v1/storage.pb.h"
#include "sim_server/document/document.h"

namespace retake {

// The revisions after `number` that still have an effect: an edit and its undo
// cancel out. Oldest first.
std::vector<const v1::StoredRevision*> StandingSince(const Document& document,
                                                     uint64_t number);

// Refuses `changes`, saying who and what, if someone other than `author` has
// changed the same property or terrain cells after revision `base`.
absl::Status CheckNoConflict(const Changes& changes, std::string_view author,
                             const Document& document, uint64_t base);

}  // namespace retake

#endif  // SIM_SERVER_DOCUMENT_CONFLICTS_H_
