#ifndef SIM_SERVER_STORE_DATA_DIRECTORY_H_
#define SIM_SERVER_STORE_DATA_DIRECTORY_H_

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "common/file_lock.h"
#include "sim_server/store/checkpoint_cache.h"
#include "sim_server/store/work_store.h"

namespace retake {

// A server's data: FORMAT, work/, checkpoints/ and access/. One server holds
// it.
struct DataDirectory {
  // Creates the directory if need be. Refuses one that is in use, is of a newer
  // format, or holds something else. `env` is as for WorkStore::Open.
  static absl::StatusOr<DataDirectory> Open(const std::filesystem::path& path,
                                            rocksdb::Env* env = nullptr);

  // Makes sure that `path` is a data directory, which a server may be holding.
  static absl::Status Prepare(const std::filesystem::path& path);

  FileLock lock;
  std::unique_ptr<WorkStore> work;
  std::unique_ptr<CheckpointCache> checkpoints;
};

}  // namespace retake

#endif  // SIM_SERVER_STORE_DATA_DIRECTORY_H_
