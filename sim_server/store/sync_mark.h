#ifndef SIM_SERVER_STORE_SYNC_MARK_H_
#define SIM_SERVER_STORE_SYNC_MARK_H_

#include <cstdint>
#include <filesystem>

#include "common/file_descriptor.h"

namespace retake {

// A small file that says how far a database is known to have been synced. It
// tells a log that has lost acknowledged writes from one that a power loss has
// torn. It is never synced itself, so it may say too little, but not too much.
class SyncMark {
 public:
  explicit SyncMark(const std::filesystem::path& directory)
      : path_(directory / "SYNCED") {}

  const std::filesystem::path& path() const { return path_; }
  // 0 if the file is missing or damaged.
  uint64_t Read() const;
  // A failure leaves the mark behind, which does no harm.
  void Advance(uint64_t sequence);

 private:
  std::filesystem::path path_;
  FileDescriptor file_{-1};
};

}  // namespace retake

#endif  // SIM_SERVER_STORE_SYNC_MARK_H_
