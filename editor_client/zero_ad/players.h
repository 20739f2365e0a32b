#ifndef EDITOR_CLIENT_ZERO_AD_PLAYERS_H_
#define EDITOR_CLIENT_ZERO_AD_PLAYERS_H_

#include <nlohmann/json_fwd.hpp>

#include "absl/status/statusor.h"
#include "editor_client/zero_ad/settings.h"
#include "editor_client/zero_ad/warnings.h"
#include "retake/v1/scenario.pb.h"

namespace retake::zero_ad {

// Where player 1 is in a PlayerData list. Some start with a slot for Gaia,
// which is null or "".
size_t FirstPlayerSlot(const nlohmann::json& list);

// Sets the players and diplomacy of `scenario` from a map's settings.
absl::StatusOr<CivilisationCodes> ReadPlayers(const nlohmann::json& settings,
                                              v1::Scenario& scenario,
                                              Warnings& warnings);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_PLAYERS_H_
