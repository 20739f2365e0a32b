#include "tests/benchmarks/served_take.h"

#include <algorithm>
#include <csignal>
#include <fstream>
#include <stdexcept>

#include "common/files.h"
#include "common/replay_file.h"
#include "common/scenario_file.h"
#include "tests/benchmarks/timing.h"
#include "tests/support/status_matchers.h"

namespace retake::benchmarks {

ServedTake::ServedTake(const v1::Scenario& scenario) {
  Start({});
  v1::OpenRequest open;
  open.set_file_name("workload.json");
  open.set_content(SerializeScenario(scenario));
  Must(client().Open(open));
  Must(client().SetMode(v1::MODE_PAUSED));
}

client::Client ServedTake::Connect(const std::string& user) const {
  return Must(
      client::Client::Connect({.address = server_->address(), .user = user}));
}

double ServedTake::Record(Tick ticks) {
  const Stopwatch watch;
  const v1::SessionStatus status = Must(client().Run(ticks));
  end_ = status.end_tick();
  last_hash_ = status.hash();
  return watch.Milliseconds();
}

double ServedTake::Seek(Tick tick) const {
  const Stopwatch watch;
  const v1::Snapshot shown = Must(client().Seek(tick, /*with_scene=*/true));
  const double taken = watch.Milliseconds();
  if (!shown.has_scene() || shown.status().hash() != hashes_.at(tick)) {
    throw std::runtime_error(
        fmt::format("the seek to tick {} gave the wrong state", tick));
  }
  return taken;
}

double ServedTake::Restart(const std::vector<std::string>& options) {
  earlier_peak_ = PeakMib();
  client_.reset();
  server_->Signal(SIGTERM);
  server_->Wait();
  const Stopwatch watch;
  Start(options);
  Must(client().GetSnapshot());
  return watch.Milliseconds();
}

std::filesystem::path ServedTake::Export() {
  const client::IncomingFile file = Must(client().Export(false));
  hashes_ = Must(ParseReplay(file.content)).hashes;
  Must(WriteFile(File("take.retake"), file.content));
  return File("take.retake");
}

double ServedTake::PeakMib() const {
  std::ifstream status(fmt::format("/proc/{}/status", server_->id()));
  for (std::string word; status >> word;) {
    if (double kib = 0; word == "VmHWM:" && status >> kib)
      return std::max(earlier_peak_, kib / 1024);
  }
  throw std::runtime_error("the server's status has no VmHWM");
}

void ServedTake::Start(std::vector<std::string> options) {
  options.insert(options.end(), {"--data", File("data"), "--listen",
                                 "unix:" + File("server.sock").string()});
  server_ = std::make_unique<ServerProcess>(std::move(options));
  client_ = Connect("designer");
}

}  // namespace retake::benchmarks
