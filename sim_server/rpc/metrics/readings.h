#ifndef SIM_SERVER_RPC_METRICS_READINGS_H_
#define SIM_SERVER_RPC_METRICS_READINGS_H_

#include <prometheus/metric_family.h>

#include <string>
#include <utility>
#include <vector>

namespace retake::rpc {

// The values of one scrape. Those of one name are added one after another.
class Readings {
 public:
  using Labels = std::vector<prometheus::ClientMetric::Label>;

  explicit Readings(std::vector<prometheus::MetricFamily> first)
      : families_(std::move(first)) {}

  // By Prometheus's convention, a name that ends in "_total" is a counter's,
  // and any other is a gauge's.
  template <typename Number>
  void Add(const std::string& name, const std::string& help, Number value,
           Labels labels = {}) {
    if (families_.empty() || families_.back().name != name) {
      families_.push_back({name,
                           help,
                           name.ends_with("_total")
                               ? prometheus::MetricType::Counter
                               : prometheus::MetricType::Gauge,
                           {}});
    }
    prometheus::ClientMetric& metric = families_.back().metric.emplace_back();
    metric.label = std::move(labels);
    metric.counter.value = metric.gauge.value = static_cast<double>(value);
  }

  std::vector<prometheus::MetricFamily> Finish() && {
    return std::move(families_);
  }

 private:
  std::vector<prometheus::MetricFamily> families_;
};

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_METRICS_READINGS_H_
