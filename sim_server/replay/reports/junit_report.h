#ifndef SIM_SERVER_REPLAY_REPORTS_JUNIT_REPORT_H_
#define SIM_SERVER_REPLAY_REPORTS_JUNIT_REPORT_H_

#include <string>

#include "retake/v1/verdict.pb.h"

namespace retake {

// JUnit XML, with one test case for each replay.
std::string JunitReport(const v1::Verdicts& report);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_REPORTS_JUNIT_REPORT_H_
