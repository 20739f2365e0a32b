#ifndef TESTS_FAULTS_POWER_MODEL_H_
#define TESTS_FAULTS_POWER_MODEL_H_

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "sim_server/game/dice.h"
#include "tests/store/faulty_disk.h"

namespace retake {

// Follows what is written and what is synced, to say what a power loss leaves.
// Files that it has not seen written are taken to be on the disk.
class PowerModel {
 public:
  // What a loss has taken.
  struct Toll {
    int torn_files = 0;
    int folder_changes = 0;
  };

  // Comes just before the operation.
  void Note(const DiskOperation& operation);
  // Makes the real files what a power loss after the last note may leave. A
  // folder keeps the first few of its unsynced changes, even if their files
  // were synced. A file keeps the start of its unsynced bytes, and some sectors
  // of those may be zeros or rubbish, except in a MANIFEST.
  Toll Apply(Dice& dice);

 private:
  struct File {
    std::string bytes;
    size_t synced = 0;
  };
  // Null for a name that is free.
  using Entries = std::map<std::filesystem::path, std::shared_ptr<File>>;

  std::shared_ptr<File> Find(const std::filesystem::path& path);
  void Change(const Entries& change);
  void Settle(std::vector<Entries>& changes, size_t count);

  Entries live_;
  Entries durable_;
  // By folder, oldest first.
  std::map<std::filesystem::path, std::vector<Entries>> unsynced_;
};

}  // namespace retake

#endif  // TESTS_FAULTS_POWER_MODEL_H_
