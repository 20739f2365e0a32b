#include "editor_client/client/connection.h"

#include <optional>

#include "common/ids.h"
#include "editor_client/client/local_server.h"

namespace retake::client {

void Connection::Sign(v1::Caller& caller) const {
  const ClientOptions& options = link->options();
  if (caller.session().empty()) caller.set_session(options.session);
  caller.set_user(options.user);
  caller.set_client(options.client);
  caller.set_role(options.role);
  if (caller.request_id().empty()) caller.set_request_id(RandomUuid());
  if (caller.epoch() == 0) caller.set_epoch(epoch);
}

absl::Status Connection::Retry(
    Effect effect,
    absl::FunctionRef<grpc::Status(Attempt&, std::stop_source&)> call) const {
  using Clock = std::chrono::steady_clock;
  CallStop call_stop(*this);
  Backoff backoff;
  std::optional<Clock::time_point> deadline;
  bool sent = false;
  while (!call_stop.token().stop_requested()) {
    const Clock::time_point began = Clock::now();
    Attempt attempt(*link, call_stop.token());
    const Outcome outcome = attempt.Finish(call(attempt, call_stop.source()));
    if (!outcome.lost) return outcome.status;
    sent |= outcome.sent;
    // Long work that went on for a good while has earned new patience.
    if (!deadline.has_value() ||
        (outcome.sent && Clock::now() - began > patience))
      deadline = Clock::now() + patience;
    if (Clock::now() >= *deadline || !(sent || link->answered())) {
      if (!sent || effect == Effect::kNone) return outcome.status;
      return At("the outcome is unknown, so look before you try again",
                outcome.status);
    }
    if (backoff.Wait(call_stop.token()) && link->options().address.empty()) {
      // If it does not start, the next attempt fails.
      EnsureLocalServer(link->options().game, call_stop.token()).IgnoreError();
    }
  }
  return Cancelled("cancelled");
}

}  // namespace retake::client
