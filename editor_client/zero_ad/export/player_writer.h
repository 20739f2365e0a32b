#ifndef EDITOR_CLIENT_ZERO_AD_EXPORT_PLAYER_WRITER_H_
#define EDITOR_CLIENT_ZERO_AD_EXPORT_PLAYER_WRITER_H_

#include <nlohmann/json_fwd.hpp>

#include "absl/status/statusor.h"
#include "editor_client/zero_ad/export/draft.h"
#include "editor_client/zero_ad/settings.h"

namespace retake::zero_ad {

// Brings `list`, a map's PlayerData, up to date with the players and their
// diplomacy. Returns the civilisations that it then names.
absl::StatusOr<CivilisationCodes> WritePlayers(Draft& draft, bool skirmish,
                                               int shift, nlohmann::json& list);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_EXPORT_PLAYER_WRITER_H_
