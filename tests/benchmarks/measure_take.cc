#include "tests/benchmarks/measure_take.h"

#include <chrono>
#include <mutex>
#include <random>
#include <set>
#include <utility>

#include "common/replay_file.h"
#include "common/scenario_file.h"
#include "common/status.h"
#include "editor_client/client/client.h"
#include "sim_server/game/advance.h"
#include "sim_server/rpc/server.h"
#include "sim_server/store/data_directory.h"
#include "tests/support/temp_dir.h"

namespace retake::benchmarks {
namespace {

constexpr int kSeeks = 500;

class Stopwatch {
 public:
  double Milliseconds() const {
    return std::chrono::duration<double, std::milli>(Clock::now() - start_)
        .count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

// Notes the segments that a session stores, since only it knows their ids.
class ObservedCache final : public CheckpointCache {
 public:
  explicit ObservedCache(CheckpointCache& real) : real_(real) {}

  void Put(uint64_t segment, Tick tick, std::string state) override {
    real_.Put(segment, tick, std::move(state));
    const std::scoped_lock lock(mutex_);
    segments_.insert(segment);
  }
  std::optional<Checkpoint> Find(uint64_t segment, Tick from,
                                 Tick to) override {
    return real_.Find(segment, from, to);
  }
  std::vector<CheckpointInfo> List(uint64_t segment) override {
    return real_.List(segment);
  }
  void Erase(uint64_t segment, Tick tick) override {
    real_.Erase(segment, tick);
  }
  void EraseSegment(uint64_t segment) override { real_.EraseSegment(segment); }
  void SetBudget(uint64_t bytes) override { real_.SetBudget(bytes); }
  void SetPins(uint64_t owner, std::vector<CheckpointPin> pins) override {
    real_.SetPins(owner, std::move(pins));
  }
  uint64_t StoredBytes() override { return real_.StoredBytes(); }

  void AddSizes(Figures& figures) {
    const std::scoped_lock lock(mutex_);
    for (const uint64_t segment : segments_) {
      for (const CheckpointInfo& checkpoint : List(segment)) {
        ++figures.checkpoints;
        figures.raw_bytes += checkpoint.raw_bytes;
        figures.stored_bytes += checkpoint.stored_bytes;
      }
    }
  }

 private:
  CheckpointCache& real_;
  std::mutex mutex_;
  std::set<uint64_t> segments_;  // mutex_
};

absl::StatusOr<Replay> Record(const client::Client& server,
                              const Workload& workload, Figures& figures) {
  v1::OpenRequest open;
  open.set_file_name("workload.json");
  open.set_content(SerializeScenario(workload.scenario));
  RETURN_IF_ERROR(server.Open(open).status());
  RETURN_IF_ERROR(server.SetMode(v1::MODE_PAUSED).status());
  for (const v1::Order& order : workload.orders)
    RETURN_IF_ERROR(server.GiveOrder(order).status());
  const Stopwatch recording;
  RETURN_IF_ERROR(server.Run(workload.ticks).status());
  figures.recording = recording.Milliseconds();
  ASSIGN_OR_RETURN(const v1::Snapshot last, server.GetSnapshot());
  figures.entities_at_start = workload.scenario.entities().size();
  figures.entities_at_end = last.scene().entities().id_size();
  ASSIGN_OR_RETURN(const client::IncomingFile file, server.Export(false));
  return ParseReplay(file.content);
}

// Returns how long a cold replay takes to reach each tick.
absl::StatusOr<std::vector<double>> StepBare(const Game& game,
                                             const Replay& replay,
                                             Figures& figures) {
  const RevisionPtr revision = Revision::From(replay.header.scenario());
  const Stopwatch cold;
  ASSIGN_OR_RETURN(const auto world, game.Init(revision, {}));
  std::vector<double> reached = {cold.Milliseconds()};
  for (Tick tick = 1; tick <= replay.end_tick(); ++tick) {
    RETURN_IF_ERROR(Advance(*world, tick, replay.inputs));
    reached.push_back(cold.Milliseconds());
    figures.bare_ticks.push_back(reached[tick] - reached[tick - 1]);
  }
  ASSIGN_OR_RETURN(const uint64_t hash, world->Hash());
  if (hash != replay.hashes.back())
    return Internal("bare stepping played another game");
  return reached;
}

}  // namespace

absl::StatusOr<Figures> MeasureTake(const Game& game,
                                    const Workload& workload) {
  const TempDir folder;
  ASSIGN_OR_RETURN(
      const auto claim,
      rpc::AddressClaim::Make({.socket = folder.path() / "server.sock"}));
  ASSIGN_OR_RETURN(const auto data,
                   DataDirectory::Open(folder.path() / "data"));
  ObservedCache checkpoints(*data.checkpoints);
  SessionRegistry sessions(Always(game), *data.work, checkpoints);
  ASSIGN_OR_RETURN(const auto listener,
                   rpc::Server::Start(claim, sessions, std::nullopt, {}));
  ASSIGN_OR_RETURN(
      const auto server,
      client::Client::Connect({.address = listener->address().ToString()}));

  Figures figures;
  ASSIGN_OR_RETURN(const Replay replay, Record(server, workload, figures));
  checkpoints.AddSizes(figures);
  ASSIGN_OR_RETURN(const auto cold, StepBare(game, replay, figures));
  std::mt19937 random(1);
  for (int i = 0; i < kSeeks; ++i) {
    const Tick tick = random() % replay.hashes.size();
    const Stopwatch seek;
    ASSIGN_OR_RETURN(const v1::Snapshot shown,
                     server.Seek(tick, /*with_scene=*/true));
    figures.seeks.push_back(seek.Milliseconds());
    figures.cold_replays.push_back(cold[tick]);
    if (!shown.has_scene() || shown.status().hash() != replay.hashes[tick]) {
      return Internal("the seek to tick {} gave the wrong state", tick);
    }
  }
  return figures;
}

}  // namespace retake::benchmarks
