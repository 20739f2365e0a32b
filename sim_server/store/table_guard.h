#ifndef SIM_SERVER_STORE_TABLE_TAIL_H_
#define SIM_SERVER_STORE_TABLE_TAIL_H_

#include <filesystem>

#include "absl/status/status.h"

namespace retake {

// Checks the block of properties at the end of each RocksDB table in the
// folder. RocksDB 7.8 parses that block before it looks at its checksum, and
// Debian's build then aborts on some damage. All else is left to RocksDB.
absl::Status CheckTableTails(const std::filesystem::path& directory);

}  // namespace retake

#endif  // SIM_SERVER_STORE_TABLE_TAIL_H_
