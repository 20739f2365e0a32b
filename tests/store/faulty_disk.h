#ifndef TESTS_STORE_FAULTY_DISK_H_
#define TESTS_STORE_FAULTY_DISK_H_

#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "sim_server/store/work_store.h"

namespace retake {

// Something that RocksDB is about to do.
struct DiskOperation {
  enum Kind { kRead, kCreate, kAppend, kSync, kRename, kDelete, kSyncFolder };

  Kind kind;
  std::string path;
  // The bytes to append, or the new name.
  std::string_view data = {};
};

// An append that fails writes half of its bytes. A sync that fails leaves them
// in the file.
enum class DiskFault { kNone, kFull, kError };

// The real file system, with faults. It never waits for the real disk.
class FaultyDisk {
 public:
  // Is asked about one operation at a time, which follows at once.
  using Plan = std::function<DiskFault(const DiskOperation&)>;

  explicit FaultyDisk(Plan plan = {});
  ~FaultyDisk();

  rocksdb::Env* env() { return env_.get(); }

  // These serve where there is no plan.
  std::atomic<bool> full = false;
  std::atomic<bool> syncs_fail = false;
  std::atomic<int> log_syncs = 0;

 private:
  DiskFault FollowSwitches(const DiskOperation& operation);

  std::unique_ptr<rocksdb::Env> env_;
};

}  // namespace retake

#endif  // TESTS_STORE_FAULTY_DISK_H_
