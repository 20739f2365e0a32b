#ifndef SIM_SERVER_REPLAY_REPORTS_TEXT_REPORT_H_
#define SIM_SERVER_REPLAY_REPORTS_TEXT_REPORT_H_

#include <string>

#include "retake/v1/verdict.pb.h"

// Verdicts for people. Every line is printable, and ends in a newline.
namespace retake {

// The differing fields, the expectations and the impact report, indented.
std::string VerdictDetails(const v1::Verdict& verdict);

// To standard output, unless `quiet`; an unreadable file's to standard error.
void PrintVerdict(const v1::Verdict& verdict, bool quiet);

// "3 replays: 2 verified, 1 diverged".
std::string ReportSummary(const v1::Verdicts& report);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_REPORTS_TEXT_REPORT_H_
