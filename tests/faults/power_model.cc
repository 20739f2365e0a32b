#include "tests/faults/power_model.h"

#include <algorithm>
#include <fstream>

#include "common/files.h"

namespace retake {
namespace {

constexpr size_t kSectorBytes = 512;

void SpoilSector(std::string& bytes, size_t synced, Dice& dice) {
  const size_t place = synced + dice.Below(bytes.size() - synced);
  const size_t sector = place / kSectorBytes * kSectorBytes;
  const size_t end = std::min(sector + kSectorBytes, bytes.size());
  const bool zeros = dice.OneIn(2);
  for (size_t i = std::max(sector, synced); i < end; ++i) {
    bytes[i] = zeros ? '\0' : static_cast<char>(dice.Next());
  }
}

std::string Torn(std::string bytes, size_t synced, bool may_spoil, Dice& dice) {
  if (dice.OneIn(3)) return bytes.substr(0, synced);
  if (dice.OneIn(2))
    bytes.resize(synced + dice.Below(bytes.size() - synced + 1));
  if (may_spoil && bytes.size() > synced && dice.OneIn(2))
    SpoilSector(bytes, synced, dice);
  return bytes;
}

}  // namespace

void PowerModel::Note(const DiskOperation& operation) {
  const std::filesystem::path path = operation.path;
  switch (operation.kind) {
    case DiskOperation::kRead:
      return;
    case DiskOperation::kCreate:
      return Change({{path, std::make_shared<File>()}});
    case DiskOperation::kAppend:
      if (const auto file = Find(path)) file->bytes += operation.data;
      return;
    case DiskOperation::kSync:
      if (const auto file = Find(path)) file->synced = file->bytes.size();
      return;
    case DiskOperation::kRename:
      return Change({{path, nullptr}, {operation.data, Find(path)}});
    case DiskOperation::kDelete:
      return Change({{path, nullptr}});
    case DiskOperation::kSyncFolder:
      return Settle(unsynced_[path], unsynced_[path].size());
  }
}

PowerModel::Toll PowerModel::Apply(Dice& dice) {
  Toll toll;
  for (auto& [folder, changes] : unsynced_) {
    const size_t kept = dice.Below(changes.size() + 1);
    toll.folder_changes += static_cast<int>(changes.size() - kept);
    Settle(changes, kept);
  }
  for (const auto& [path, file] : durable_) {
    std::filesystem::remove(path);
    if (file == nullptr) continue;
    const bool may_spoil = !path.filename().string().starts_with("MANIFEST");
    const std::string left = Torn(file->bytes, file->synced, may_spoil, dice);
    if (left != file->bytes) ++toll.torn_files;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << left;
  }
  return toll;
}

std::shared_ptr<PowerModel::File> PowerModel::Find(
    const std::filesystem::path& path) {
  if (!live_.contains(path)) {
    const absl::StatusOr<std::string> bytes = ReadFile(path);
    live_[path] = durable_[path] =
        bytes.ok() ? std::make_shared<File>(File{*bytes, bytes->size()})
                   : nullptr;
  }
  return live_[path];
}

void PowerModel::Change(const Entries& change) {
  for (const auto& [path, file] : change) {
    Find(path);
    live_[path] = file;
  }
  unsynced_[change.begin()->first.parent_path()].push_back(change);
}

void PowerModel::Settle(std::vector<Entries>& changes, size_t count) {
  changes.resize(count);
  for (const Entries& change : changes) {
    for (const auto& [path, file] : change) durable_[path] = file;
  }
  changes.clear();
}

}  // namespace retake
