#ifndef SIM_SERVER_STORE_CHECKPOINT_CACHE_H_
#define SIM_SERVER_STORE_CHECKPOINT_CACHE_H_

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/units.h"

namespace rocksdb {
class Env;
}  // namespace rocksdb

namespace retake {

struct Checkpoint {
  Tick tick;
  std::string state;
};

struct CheckpointInfo {
  Tick tick;
  uint64_t raw_bytes;
  uint64_t stored_bytes;
  // The tick of the keyframe that it depends on; its own if it is one.
  Tick keyframe = 0;
};

// A moment that somebody is likely to come back to.
struct CheckpointPin {
  uint64_t segment;
  Tick tick;
};

// Compressed states by segment and tick, in a database apart from the work.
// It is only a cache: what is damaged or cannot be written is a miss, never an
// error. Safe to use from any thread.
class CheckpointCache {
 public:
  // Starts empty if the directory is damaged. Files are reached through `env`,
  // if given, which must outlive the cache.
  static absl::StatusOr<std::unique_ptr<CheckpointCache>> Open(
      const std::filesystem::path& directory, rocksdb::Env* env = nullptr);

  // Stores what is still queued.
  virtual ~CheckpointCache() = default;

  // Compresses in the background. Find sees the state at once. Waits only
  // when compression has fallen far behind.
  virtual void Put(uint64_t segment, Tick tick, std::string state) = 0;
  // The latest intact checkpoint with a tick in [from, to].
  virtual std::optional<Checkpoint> Find(uint64_t segment, Tick from,
                                         Tick to) = 0;
  // The segment's checkpoints in order, once those under way are stored.
  virtual std::vector<CheckpointInfo> List(uint64_t segment) = 0;

  // Erasing a keyframe also loses the checkpoints that depend on it.
  virtual void Erase(uint64_t segment, Tick tick) = 0;
  virtual void EraseSegment(uint64_t segment) = 0;

  // Checkpoints are thinned, in the background, whenever they outgrow this.
  // Until the first call there is no limit.
  virtual void SetBudget(uint64_t bytes) = 0;
  // Thinning goes last near pins. Replaces those that `owner` gave before.
  virtual void SetPins(uint64_t owner, std::vector<CheckpointPin> pins) = 0;
  // What counts against the budget, once storing and thinning are done.
  virtual uint64_t StoredBytes() = 0;
};

}  // namespace retake

#endif  // SIM_SERVER_STORE_CHECKPOINT_CACHE_H_
