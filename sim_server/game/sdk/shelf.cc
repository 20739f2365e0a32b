#include "sim_server/game/sdk/shelf.h"

#include "common/status.h"

namespace retake {

void Shelf::Put(uint32_t number, std::shared_ptr<World> world) {
  const std::lock_guard lock(mutex_);
  worlds_[number].swap(world);
}

absl::StatusOr<std::shared_ptr<World>> Shelf::WorldOf(uint32_t number) {
  const std::lock_guard lock(mutex_);
  const auto found = worlds_.find(number);
  if (found == worlds_.end())
    return Internal("the game has no world {}", number);
  return found->second;
}

void Shelf::Keep(const v1::KeepSetupRequest& request) {
  RevisionPtr revision = Revision::From(request.setup().scenario());
  const std::lock_guard lock(mutex_);
  for (const uint64_t key : request.forget()) setups_.erase(key);
  setups_[request.key()] = std::move(revision);
}

absl::StatusOr<RevisionPtr> Shelf::SetupOf(
    const v1::SetupReference& reference) {
  if (reference.has_setup())
    return Revision::From(reference.setup().scenario());
  const std::lock_guard lock(mutex_);
  const auto found = setups_.find(reference.key());
  if (found != setups_.end()) return found->second;
  return Internal("the game keeps no scenario {}", Hex(reference.key()));
}

}  // namespace retake
