#ifndef SIM_SERVER_RPC_METRICS_CALL_METRICS_H_
#define SIM_SERVER_RPC_METRICS_CALL_METRICS_H_

#include <prometheus/counter.h>
#include <prometheus/family.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/metric_family.h>
#include <prometheus/registry.h>

#include <vector>

#include "sim_server/rpc/call_observer.h"

namespace retake::rpc {

// Counts and times calls. Safe to use from any thread.
class CallMetrics final : public CallObserver {
 public:
  CallMetrics();

  void Began(const Method& method) override;
  void Ended(const Method& method, absl::StatusCode code,
             std::chrono::duration<double> took) override;
  void TurnedAway(absl::StatusCode code) override;

  std::vector<prometheus::MetricFamily> Collect() const {
    return registry_.Collect();
  }

 private:
  prometheus::Registry registry_;
  prometheus::Family<prometheus::Counter>& ended_;
  prometheus::Family<prometheus::Counter>& errors_;
  prometheus::Family<prometheus::Counter>& turned_away_;
  prometheus::Family<prometheus::Gauge>& open_;
  prometheus::Family<prometheus::Histogram>& durations_;
  prometheus::Gauge& last_backup_;
};

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_METRICS_CALL_METRICS_H_
