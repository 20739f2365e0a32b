#ifndef SIM_SERVER_RPC_METRICS_METRICS_H_
#define SIM_SERVER_RPC_METRICS_METRICS_H_

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "common/address.h"
#include "sim_server/rpc/call_observer.h"

namespace retake {
class SessionRegistry;
}  // namespace retake

namespace retake::rpc {

// What is measured. All of it outlives the metrics.
struct MeasuredServer {
  std::string version;
  SessionRegistry& sessions;
  const std::atomic<uint64_t>& ticks_stepped;
  std::filesystem::path data;
  uint64_t checkpoint_budget_bytes;
  uint32_t max_sessions;
  // In seconds since 1970 UTC.
  std::optional<int64_t> certificate_expires;
};

// Serves /metrics for Prometheus. No metric holds a name that a user chose.
class Metrics {
 public:
  // `address` is an IP address and a port.
  static absl::StatusOr<std::unique_ptr<Metrics>> Start(const Address& address,
                                                        MeasuredServer server);

  virtual ~Metrics() = default;

  virtual CallObserver& calls() = 0;
  // With the port that was picked, if port 0 was asked for.
  virtual const Address& address() const = 0;
};

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_METRICS_METRICS_H_
