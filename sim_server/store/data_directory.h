#ifndef SIM_SERVER_STORE_DATA_DIRECTORY_H_
#define SIM_SERVER_STORE_DATA_DIRECTORY_H_

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "common/file_lock.h"
#include "sim_server/store/checkpoint_cache.h"
#include "sim_server/store/work_store.h"

namespace retake {

inline constexpr uint32_t kDataFormat = 1;
inline constexpr std::string_view kWorkFolder = "work";
inline constexpr std::string_view kCheckpointFolder = "checkpoints";

// A server's data: FORMAT, work/, checkpoints/ and access/. One server holds
// it.
struct DataDirectory {
  // Creates the directory if need be. Refuses one that is in use, is of a newer
  // format, or holds something else. `env` is as for WorkStore::Open.
  static absl::StatusOr<DataDirectory> Open(const std::filesystem::path& path,
                                            rocksdb::Env* env = nullptr);

  // Makes sure that `path` is a data directory, which a server may be holding.
  static absl::Status Prepare(const std::filesystem::path& path);
  // Refuses what Prepare would, and changes nothing.
  static absl::Status Check(const std::filesystem::path& path);
  // Files that another user wrote, root above all, would lock the server out.
  static absl::Status CheckIsOurs(const std::filesystem::path& path);

  // Gives a directory without work the records that `fill` writes: all of them
  // or none. Refuses what Open does, too.
  static absl::Status Populate(
      const std::filesystem::path& path,
      const std::function<absl::Status(WorkStore&)>& fill,
      rocksdb::Env* env = nullptr);

  FileLock lock;
  std::unique_ptr<WorkStore> work;
  std::unique_ptr<CheckpointCache> checkpoints;
};

}  // namespace retake

#endif  // SIM_SERVER_STORE_DATA_DIRECTORY_H_
