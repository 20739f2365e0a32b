#include "sim_server/rpc/metrics/metrics.h"

#include <prometheus/collectable.h>
#include <prometheus/exposer.h>

#include <exception>
#include <utility>
#include <vector>

#include "common/status.h"
#include "sim_server/rpc/address_claim.h"
#include "sim_server/rpc/metrics/call_metrics.h"
#include "sim_server/rpc/metrics/process_readings.h"
#include "sim_server/rpc/metrics/server_readings.h"

namespace retake::rpc {
namespace {

class Scrape final : public prometheus::Collectable {
 public:
  explicit Scrape(MeasuredServer server) : server_(std::move(server)) {}

  CallMetrics& calls() { return calls_; }

  std::vector<prometheus::MetricFamily> Collect() const override {
    Readings readings(calls_.Collect());
    ReadServer(server_, readings);
    ReadProcess(readings);
    return std::move(readings).Finish();
  }

 private:
  const MeasuredServer server_;
  CallMetrics calls_;
};

class ExposedMetrics final : public Metrics {
 public:
  // Throws if it cannot listen.
  ExposedMetrics(Address address, MeasuredServer server)
      : address_(std::move(address)),
        scrape_(std::make_shared<Scrape>(std::move(server))),
        exposer_(std::vector<std::string>{
            "listening_ports", address_.ToString(), "num_threads", "4",
            // A client that stays silent holds a thread for this long.
            "request_timeout_ms", "3000"}) {
    address_.port = static_cast<uint16_t>(exposer_.GetListeningPorts().at(0));
    exposer_.RegisterCollectable(scrape_);
  }

  CallObserver& calls() override { return scrape_->calls(); }
  const Address& address() const override { return address_; }

 private:
  Address address_;
  const std::shared_ptr<Scrape> scrape_;
  prometheus::Exposer exposer_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Metrics>> Metrics::Start(const Address& address,
                                                        MeasuredServer server) {
  // The exposer does not say why a port cannot be had.
  RETURN_IF_ERROR(AddressClaim::Make(address, "--metrics").status());
  try {
    return std::make_unique<ExposedMetrics>(address, std::move(server));
  } catch (const std::exception& error) {
    return Refused("cannot serve metrics on {}: {}", address.ToString(),
                   error.what());
  }
}

}  // namespace retake::rpc
