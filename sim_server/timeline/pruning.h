#ifndef SIM_SERVER_TIMELINE_PRUNING_H_
#define SIM_SERVER_TIMELINE_PRUNING_H_

#include "sim_server/document/history.h"
#include "sim_server/timeline/timeline.h"

namespace retake {

// Drops the states, acceptances and revisions that no take shows and that no
// undo or redo can bring back. Nothing on screen changes.
void Prune(Timeline& timeline, Document& document, const History& history);

}  // namespace retake

#endif  // SIM_SERVER_TIMELINE_PRUNING_H_
