#ifndef SIM_SERVER_REPLAY_FIELD_MISMATCHES_H_
#define SIM_SERVER_REPLAY_FIELD_MISMATCHES_H_

#include <vector>

#include "retake/v1/verdict.pb.h"
#include "sim_server/game/field_diff.h"

namespace retake {

// Gives a verdict the most telling of two states' differences, and their
// number. The left state is the recorded one.
void AddMismatches(const std::vector<FieldDifference>& differences,
                   v1::Verdict& verdict);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_FIELD_MISMATCHES_H_
