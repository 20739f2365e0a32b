#ifndef SIM_SERVER_RPC_CALL_OBSERVER_H_
#define SIM_SERVER_RPC_CALL_OBSERVER_H_

#include <google/protobuf/descriptor.h>

#include <chrono>

#include "absl/status/status.h"

namespace retake::rpc {

// Hears of every call of the session service, on the call's own thread.
class CallObserver {
 public:
  using Method = google::protobuf::MethodDescriptor;

  virtual ~CallObserver() = default;

  virtual void Began(const Method& method) = 0;
  virtual void Ended(const Method& method, absl::StatusCode code,
                     std::chrono::duration<double> took) = 0;
  // A call whose token or role kept it from beginning.
  virtual void TurnedAway(absl::StatusCode code) = 0;
};

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_CALL_OBSERVER_H_
