#include "sim_server/game/game_lost.h"

#include "absl/strings/cord.h"
#include "common/status.h"

namespace retake {
namespace {

constexpr const char* kGameLostPayload = "retake/game-lost";

}  // namespace

absl::Status GameLost(std::string_view why) {
  absl::Status status = Internal("{}", why);
  status.SetPayload(kGameLostPayload, absl::Cord());
  return status;
}

bool IsGameLost(const absl::Status& status) {
  return status.GetPayload(kGameLostPayload).has_value();
}

}  // namespace retake
