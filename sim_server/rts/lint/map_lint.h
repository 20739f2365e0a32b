#ifndef SIM_SERVER_RTS_LINT_MAP_LINT_H_
#define SIM_SERVER_RTS_LINT_MAP_LINT_H_

#include "retake/v1/game_info.pb.h"
#include "sim_server/game/revision.h"
#include "sim_server/rts/nav/navigation.h"

namespace retake::rts {

// Units in deep water or on lava, and players who cannot reach the others.
v1::Findings LintMap(const RevisionPtr& revision, NavigationCache& cache);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_LINT_MAP_LINT_H_
