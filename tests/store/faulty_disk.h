#ifndef TESTS_STORE_FAULTY_DISK_H_
#define TESTS_STORE_FAULTY_DISK_H_

#include <atomic>
#include <memory>

#include "sim_server/store/work_store.h"

namespace retake {

// The real file system, with faults that a test turns on and off.
class FaultyDisk {
 public:
  FaultyDisk();
  ~FaultyDisk();

  rocksdb::Env* env() { return env_.get(); }

  std::atomic<bool> full = false;
  // Data is written, but syncing it reports an error.
  std::atomic<bool> syncs_fail = false;
  std::atomic<int> log_syncs = 0;

 private:
  std::unique_ptr<rocksdb::Env> env_;
};

}  // namespace retake

#endif  // TESTS_STORE_FAULTY_DISK_H_
