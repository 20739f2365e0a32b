#ifndef EDITOR_CLIENT_ZERO_AD_CIVILISATIONS_H_
#define EDITOR_CLIENT_ZERO_AD_CIVILISATIONS_H_

#include <cstdint>
#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "editor_client/zero_ad/game_data.h"
#include "editor_client/zero_ad/settings.h"
#include "editor_client/zero_ad/template_resolver.h"
#include "editor_client/zero_ad/warnings.h"

namespace retake::zero_ad {

struct Civilisation {
  // The template that takes a skirmish placeholder's place, or "" if the
  // placeholder is deleted.
  std::string Replace(const std::string& name,
                      const TemplateNode& placeholder) const;

  std::string code;
  // Template names by placeholder, in which "{civ}" stands for the code.
  std::map<std::string, std::string> replacements;
};

// The civilisation of each possible player, by number: the one that the map
// names, or else the game's default. A player with neither has no entry.
absl::StatusOr<std::map<uint32_t, Civilisation>> ReadCivilisations(
    const GameData& game_data, const CivilisationCodes& named,
    Warnings& warnings);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_CIVILISATIONS_H_
