#ifndef SIM_SERVER_DOCUMENT_TRIGGER_SUBJECTS_H_
#define SIM_SERVER_DOCUMENT_TRIGGER_SUBJECTS_H_

#include <string_view>

#include "absl/status/status.h"
#include "common/json/path.h"
#include "sim_server/document/draft_objects.h"

// What follows an edit of the objects that triggers name.
namespace retake {

// A filter with no `entities` picks everything, which is never what deleting
// its last subject means.
absl::Status CheckSubjectsRemain(const FieldPath& path,
                                 const v1::Scenario& part);

// In the triggers at or under `path`, replaces each name or id of an authored
// object with its UUID, which outlasts renaming.
void UseUuids(std::string_view path, DraftObjects& objects,
              v1::Scenario& statics);

}  // namespace retake

#endif  // SIM_SERVER_DOCUMENT_TRIGGER_SUBJECTS_H_
