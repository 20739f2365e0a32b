#ifndef EDITOR_CLIENT_ZERO_AD_EXPORT_DIPLOMACY_WRITER_H_
#define EDITOR_CLIENT_ZERO_AD_EXPORT_DIPLOMACY_WRITER_H_

#include <nlohmann/json.hpp>
#include <span>

#include "editor_client/zero_ad/export/draft.h"

namespace retake::zero_ad {

// Sets some of a player's settings. An empty slot may be null or "".
inline void UpdateSlot(const nlohmann::json& changes, nlohmann::json& slot) {
  if (changes.empty()) return;
  if (!slot.is_object()) slot = nlohmann::json::object();
  slot.update(changes);
}

// If a stance or the number of players was edited, sets the teams in `slots`,
// which start at player 1. Where teams cannot say it all, it adds lists.
void WriteDiplomacy(Draft& draft, std::span<nlohmann::json> slots);

bool AreMutualAllies(const v1::Scenario& scenario, uint32_t one,
                     uint32_t other);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_EXPORT_DIPLOMACY_WRITER_H_
