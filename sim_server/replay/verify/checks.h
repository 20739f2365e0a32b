#ifndef SIM_SERVER_REPLAY_VERIFY_CHECKS_H_
#define SIM_SERVER_REPLAY_VERIFY_CHECKS_H_

#include "sim_server/replay/expect/trial.h"
#include "sim_server/replay/verify/replay_jobs.h"

// What `verify` and `test` do with a replay whose layout is known. Each calls
// `decided` once, when it has no job left.
namespace retake {

// Checks the parts' hashes side by side, and the expectations beside them. The
// verdict is that of the earliest part that fails, whichever ends first.
void StartVerifying(ReplayJobs& jobs, const TrialPlan& plan, bool split,
                    ReplayJobs::Done decided);

void StartTesting(ReplayJobs& jobs, const TrialPlan& plan,
                  ReplayJobs::Done decided);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_VERIFY_CHECKS_H_
