#ifndef SIM_SERVER_GAME_SDK_SHELF_H_
#define SIM_SERVER_GAME_SDK_SHELF_H_

#include <map>
#include <memory>
#include <mutex>

#include "retake/v1/game.pb.h"
#include "sim_server/game/game.h"

namespace retake {

// The worlds and scenarios that a served game holds between calls. Safe to use
// from any thread.
class Shelf {
 public:
  void Put(uint32_t number, std::shared_ptr<World> world);
  absl::StatusOr<std::shared_ptr<World>> WorldOf(uint32_t number);

  void Keep(const v1::KeepSetupRequest& request);
  absl::StatusOr<RevisionPtr> SetupOf(const v1::SetupReference& reference);

 private:
  std::mutex mutex_;
  std::map<uint32_t, std::shared_ptr<World>> worlds_;  // mutex_
  std::map<uint64_t, RevisionPtr> setups_;             // mutex_
};

}  // namespace retake

#endif  // SIM_SERVER_GAME_SDK_SHELF_H_
