#ifndef SIM_SERVER_DOCUMENT_PROPERTIES_H_
#define SIM_SERVER_DOCUMENT_PROPERTIES_H_

#include "absl/status/status.h"
#include "retake/v1/game_info.pb.h"
#include "sim_server/game/revision.h"

// A scenario can outlive its game's declarations. So a property that does not
// fit them is refused only as an edit brings it in; lint reports the rest.
namespace retake {

absl::Status CheckNewProperties(const Revision& base, const Revision& next,
                                const v1::GameInfo& game);

void FindUnfitProperties(const Revision& revision, const v1::GameInfo& game,
                         v1::Findings& findings);

}  // namespace retake

#endif  // SIM_SERVER_DOCUMENT_PROPERTIES_H_
