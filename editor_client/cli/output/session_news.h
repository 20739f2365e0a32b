#ifndef EDITOR_CLIENT_CLI_OUTPUT_SESSION_NEWS_H_
#define EDITOR_CLIENT_CLI_OUTPUT_SESSION_NEWS_H_

#include <chrono>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "editor_client/cli/output/output.h"
#include "retake/v1/sharing.pb.h"
#include "retake/v1/timeline.pb.h"

namespace retake::cli {

// Turns the statuses of a session into events of one line each.
class SessionNews {
 public:
  // What has happened since the last call. The first says how things stand.
  std::vector<Output> Next(const v1::SessionStatus& now);
  Output Lost(const absl::Status& outage);
  static Output Changed(const v1::ChangeLog::Entry& change);

 private:
  void TellOfMode(const v1::SessionStatus& before, const v1::SessionStatus& now,
                  std::vector<Output>& news);

  std::optional<v1::SessionStatus> last_;
  bool lost_ = false;
  std::chrono::steady_clock::time_point told_of_tick_;
};

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_OUTPUT_SESSION_NEWS_H_
