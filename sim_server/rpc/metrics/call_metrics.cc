#include "sim_server/rpc/metrics/call_metrics.h"

#include <string>

namespace retake::rpc {
namespace {

template <typename Builder>
auto& Declare(Builder builder, const std::string& name, const std::string& help,
              prometheus::Registry& registry) {
  return builder.Name(name).Help(help).Register(registry);
}

prometheus::Labels CodeLabel(absl::StatusCode code) {
  return {{"code", absl::StatusCodeToString(code)}};
}

// In seconds. A drag stays smooth up to 0.025, and a seek feels instant up to
// 0.1.
prometheus::Histogram::BucketBoundaries DurationBuckets() {
  return {0.001, 0.005, 0.025, 0.1, 0.25, 1, 5, 30};
}

}  // namespace

CallMetrics::CallMetrics()
    : ended_(Declare(prometheus::BuildCounter(), "retake_rpc_calls_total",
                     "Calls that have ended.", registry_)),
      errors_(Declare(prometheus::BuildCounter(), "retake_rpc_errors_total",
                      "Those that ended with an error.", registry_)),
      turned_away_(Declare(
          prometheus::BuildCounter(), "retake_rpc_turned_away_total",
          "Calls that their token or role kept from beginning.", registry_)),
      open_(Declare(prometheus::BuildGauge(), "retake_rpc_open_calls",
                    "Calls under way.", registry_)),
      durations_(Declare(prometheus::BuildHistogram(),
                         "retake_rpc_duration_seconds",
                         "How long calls took, but for watches.", registry_)),
      last_backup_(Declare(prometheus::BuildGauge(),
                           "retake_last_backup_timestamp_seconds",
                           "When this process last sent a whole backup, or 0.",
                           registry_)
                       .Add({})) {
  // A series that first appears at 1 shows no increase, and so raises no alert.
  for (int code = static_cast<int>(absl::StatusCode::kCancelled);
       code <= static_cast<int>(absl::StatusCode::kUnauthenticated); ++code) {
    errors_.Add(CodeLabel(static_cast<absl::StatusCode>(code)));
  }
  for (const absl::StatusCode code :
       {absl::StatusCode::kUnauthenticated, absl::StatusCode::kPermissionDenied,
        absl::StatusCode::kUnavailable}) {
    turned_away_.Add(CodeLabel(code));
  }
}

void CallMetrics::Began(const Method& method) {
  open_.Add({{"method", method.name()}}).Increment();
}

void CallMetrics::Ended(const Method& method, absl::StatusCode code,
                        std::chrono::duration<double> took) {
  const std::string& name = method.name();
  open_.Add({{"method", name}}).Decrement();
  ended_.Add({{"method", name}, {"code", absl::StatusCodeToString(code)}})
      .Increment();
  if (code != absl::StatusCode::kOk) {
    errors_.Add(CodeLabel(code)).Increment();
  } else if (name == "Backup") {
    last_backup_.SetToCurrentTime();
  }
  // A watch lasts for as long as its editor is open.
  if (name == "Watch") return;
  durations_.Add({{"method", name}}, DurationBuckets()).Observe(took.count());
}

void CallMetrics::TurnedAway(absl::StatusCode code) {
  turned_away_.Add(CodeLabel(code)).Increment();
}

}  // namespace retake::rpc
