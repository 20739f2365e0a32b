#ifndef SIM_SERVER_STORE_BACKUP_H_
#define SIM_SERVER_STORE_BACKUP_H_

#include <filesystem>

#include "absl/status/statusor.h"
#include "common/backup_file.h"
#include "sim_server/store/work_store.h"

namespace retake {

// Writes all records as of one moment, while others go on writing.
absl::Status WriteBackup(WorkStore& work, const BackupWriter::Sink& sink);

// Reads a whole backup, and refuses one that could not be restored.
absl::StatusOr<BackupSummary> CheckBackup(const std::filesystem::path& file);

// Makes `data` a data directory with the backup's work, in one step. Refuses
// one that holds work or is in use. `env` is as for WorkStore::Open.
absl::StatusOr<BackupSummary> RestoreBackup(const std::filesystem::path& file,
                                            const std::filesystem::path& data,
                                            rocksdb::Env* env = nullptr);

}  // namespace retake

#endif  // SIM_SERVER_STORE_BACKUP_H_
