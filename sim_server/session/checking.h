#ifndef SIM_SERVER_SESSION_CHECKING_H_
#define SIM_SERVER_SESSION_CHECKING_H_

#include <cstdint>

#include "sim_server/session/long_work.h"

// Runs the check beside a session, and keeps the two in step.
namespace retake {

// Runs the check unless its report is up to date. An edit restarts it.
absl::StatusOr<v1::ImpactReport> ImpactOn(Session& session, uint64_t take,
                                          const v1::Caller& caller,
                                          const ProgressSink& progress);

// Checks the current take, if it is in doubt and has no report. An edit, or a
// client's own check, cancels this.
void CheckInBackground(Session& session);

}  // namespace retake

#endif  // SIM_SERVER_SESSION_CHECKING_H_
