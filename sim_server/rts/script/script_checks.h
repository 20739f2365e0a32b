#ifndef SIM_SERVER_RTS_SCRIPT_SCRIPT_CHECKS_H_
#define SIM_SERVER_RTS_SCRIPT_SCRIPT_CHECKS_H_

#include "absl/status/status.h"
#include "retake/v1/scenario.pb.h"

namespace retake::rts {

// Refuses a script that is too long or has a syntax error, with the path of its
// field and the line. A script that has passed before is not compiled again.
absl::Status CheckScripts(const v1::Scenario& statics);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_SCRIPT_SCRIPT_CHECKS_H_
