#ifndef EDITOR_CLIENT_ZERO_AD_EXPORT_TEMPLATE_MAPPER_H_
#define EDITOR_CLIENT_ZERO_AD_EXPORT_TEMPLATE_MAPPER_H_

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "editor_client/zero_ad/export/draft.h"
#include "editor_client/zero_ad/game_data.h"
#include "editor_client/zero_ad/settings.h"
#include "editor_client/zero_ad/template_resolver.h"

namespace retake::zero_ad {

// Whether the scenario came from a map with skirmish placeholders.
bool HasPlaceholders(const v1::Scenario& scenario);

// Finds the template of 0 A.D. for each object of a scenario.
class TemplateMapper {
 public:
  // `game_data` may be null.
  TemplateMapper(Draft& draft, CivilisationCodes civilisations, bool skirmish,
                 const GameData* game_data);

  // Counts the object in the warnings that apply to it. Empty if it has no
  // equivalent at all.
  absl::StatusOr<std::string> Map(const v1::Entity& object);

 private:
  bool HasImportedTemplate(const v1::Entity& object) const;
  // The name in 0 A.D. of a template that was converted from the game data.
  absl::StatusOr<std::optional<std::string>> RealName(const std::string& name);
  absl::StatusOr<bool> IsInGameData(const std::string& real);
  std::string Nearest(const v1::Entity& object);
  std::optional<std::string> ForBuiltIn(std::string_view name,
                                        uint32_t player) const;

  Draft& draft_;
  const CivilisationCodes civilisations_;
  const bool skirmish_;
  const GameData* const game_data_;
  std::optional<TemplateResolver> resolver_;
  std::map<std::string, bool> in_game_data_;
  // Each name in the map, with that of a template that stands for it.
  std::set<std::pair<std::string, std::string>> stand_ins_;
  // How many imported objects had each template of 0 A.D.
  std::map<std::string, size_t> uses_;
  v1::Ground main_ground_;
};

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_EXPORT_TEMPLATE_MAPPER_H_
