#include "sim_server/store/checkpoint_cache.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/store/budget_keeper.h"

namespace retake {
namespace {

constexpr size_t kMaxQueuedBytes = size_t{16} << 20;
constexpr size_t kMaxQueuedStates = 64;

class QueueingCheckpointCache : public CheckpointCache {
 public:
  explicit QueueingCheckpointCache(std::unique_ptr<DisposableTable> table)
      : table_(std::move(table)),
        keeper_(*table_),
        compressor_([this] { StoreQueued(); }) {}

  ~QueueingCheckpointCache() override {
    {
      const std::lock_guard lock(mutex_);
      closing_ = true;
    }
    changed_.notify_all();
    compressor_.join();
  }

  void Put(uint64_t segment, Tick tick, std::string state) override {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] {
      return queued_bytes_ < kMaxQueuedBytes &&
             queue_.size() < kMaxQueuedStates;
    });
    queued_bytes_ += state.size();
    queue_.push_back(
        {segment, tick, std::make_shared<const std::string>(std::move(state))});
    changed_.notify_all();
  }

  std::optional<Checkpoint> Find(uint64_t segment, Tick from,
                                 Tick to) override {
    if (from > to) return std::nullopt;
    const std::optional<Queued> queued = LatestQueued(segment, from, to);
    std::optional<Checkpoint> found;
    if (!queued || queued->tick < to) {
      table_->Use([&](CheckpointTable& table) -> absl::Status {
        ASSIGN_OR_RETURN(
            found, table.Find(segment, queued ? queued->tick + 1 : from, to));
        return absl::OkStatus();
      });
    }
    if (!found && queued) return Checkpoint{queued->tick, *queued->state};
    return found;
  }

  std::vector<CheckpointInfo> List(uint64_t segment) override {
    AwaitQueued(segment);
    std::vector<CheckpointInfo> list;
    table_->Use([&](CheckpointTable& table) -> absl::Status {
      ASSIGN_OR_RETURN(list, table.List(segment));
      return absl::OkStatus();
    });
    return list;
  }

  void Erase(uint64_t segment, Tick tick) override {
    AwaitQueued(segment);
    table_->Use(
        [&](CheckpointTable& table) { return table.Erase(segment, tick); });
  }

  void EraseSegment(uint64_t segment) override {
    AwaitQueued(segment);
    table_->Use([&](CheckpointTable& table) {
      return table.ledger().RemoveSegment(segment);
    });
    keeper_.Wake();
  }

  void SetBudget(uint64_t bytes) override { keeper_.SetBudget(bytes); }

  void SetPins(uint64_t owner, std::vector<CheckpointPin> pins) override {
    keeper_.SetPins(owner, std::move(pins));
  }

  uint64_t StoredBytes() override {
    {
      std::unique_lock lock(mutex_);
      const uint64_t target = stored_ + queue_.size();
      changed_.wait(lock, [&] { return stored_ >= target; });
    }
    keeper_.AwaitIdle();
    uint64_t bytes = 0;
    table_->Use([&bytes](CheckpointTable& table) {
      bytes = table.ledger().bytes();
      return absl::OkStatus();
    });
    return bytes;
  }

 private:
  struct Queued {
    uint64_t segment;
    Tick tick;
    SharedState state;
  };

  std::optional<Queued> LatestQueued(uint64_t segment, Tick from, Tick to) {
    const std::lock_guard lock(mutex_);
    std::optional<Queued> latest;
    for (const Queued& queued : queue_) {
      if (queued.segment == segment && queued.tick <= to &&
          queued.tick >= (latest ? latest->tick : from)) {
        latest = queued;
      }
    }
    return latest;
  }

  // Waits for the segment's states that are queued now, but not for later ones.
  void AwaitQueued(uint64_t segment) {
    std::unique_lock lock(mutex_);
    size_t ahead = queue_.size();
    while (ahead > 0 && queue_[ahead - 1].segment != segment) --ahead;
    const uint64_t target = stored_ + ahead;
    changed_.wait(lock, [&] { return stored_ >= target; });
  }

  void StoreQueued() {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [this] { return closing_ || !queue_.empty(); });
      if (queue_.empty()) return;
      // It stays in the queue, where Find sees it, until it is in the table.
      const Queued next = queue_.front();
      lock.unlock();
      table_->Revive();
      table_->Use([&](CheckpointTable& table) -> absl::Status {
        ASSIGN_OR_RETURN(const bool declined,
                         keeper_.Declines(table, next.segment, next.tick));
        if (declined) return absl::OkStatus();
        return table.Put(next.segment, next.tick, next.state);
      });
      keeper_.Wake();
      lock.lock();
      queue_.pop_front();
      queued_bytes_ -= next.state->size();
      ++stored_;
      changed_.notify_all();
    }
  }

  const std::unique_ptr<DisposableTable> table_;
  BudgetKeeper keeper_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Queued> queue_;  // mutex_
  size_t queued_bytes_ = 0;   // mutex_
  uint64_t stored_ = 0;       // mutex_
  bool closing_ = false;      // mutex_
  std::thread compressor_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<CheckpointCache>> CheckpointCache::Open(
    const std::filesystem::path& directory, rocksdb::Env* env) {
  auto table =
      std::make_unique<DisposableTable>(Database::Location{directory, env});
  RETURN_IF_ERROR(
      At("cannot open " + Printable(directory.string()), table->Open()));
  return std::make_unique<QueueingCheckpointCache>(std::move(table));
}

}  // namespace retake
