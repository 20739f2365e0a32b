#include "editor_client/zero_ad/export/template_mapper.h"

#include <algorithm>
#include <array>

#include "common/status.h"
#include "editor_client/zero_ad/built_in.h"
#include "editor_client/zero_ad/export/comparing.h"
#include "editor_client/zero_ad/export/stock.h"
#include "editor_client/zero_ad/names.h"

namespace retake::zero_ad {
namespace {

bool IsPlaceholder(const std::string& name) {
  return name.starts_with("skirmish/") ||
         name.find("|skirmish/") != std::string::npos;
}

v1::Ground CommonestGround(const v1::Terrain& terrain) {
  std::array<size_t, v1::Ground_ARRAYSIZE> counts = {};
  for (const int ground : terrain.ground()) ++counts.at(ground);
  return static_cast<v1::Ground>(std::ranges::max_element(counts) -
                                 counts.begin());
}

}  // namespace

bool HasPlaceholders(const v1::Scenario& scenario) {
  return std::ranges::any_of(scenario.zero_ad().stand_ins(), IsPlaceholder,
                             &v1::ZeroAdStandIn::original);
}

TemplateMapper::TemplateMapper(Draft& draft, CivilisationCodes civilisations,
                               bool skirmish, const GameData* game_data)
    : draft_(draft),
      civilisations_(std::move(civilisations)),
      skirmish_(skirmish),
      game_data_(game_data),
      main_ground_(CommonestGround(draft.scenario.terrain())) {
  const v1::Scenario& scenario = draft.scenario;
  if (game_data != nullptr) resolver_.emplace(*game_data);
  for (const v1::ZeroAdStandIn& pair : scenario.zero_ad().stand_ins()) {
    stand_ins_.emplace(pair.original(), pair.template_());
  }
  for (const auto* objects : {&scenario.entities(), &scenario.nonentities()}) {
    for (const auto& [uuid, object] : *objects) {
      if (object.has_zero_ad()) ++uses_[object.zero_ad().template_()];
    }
  }
}

absl::StatusOr<std::string> TemplateMapper::Map(const v1::Entity& object) {
  const std::string& imported = object.zero_ad().template_();
  const bool unchanged = HasImportedTemplate(object);
  const bool doomed = IsPlaceholder(imported) && object.player() == 0;
  if (unchanged && !doomed) return imported;
  ASSIGN_OR_RETURN(const auto real, RealName(object.template_()));
  if (real) return *real;
  if (!unchanged) return Nearest(object);
  draft_.warnings.Add("Skirmish placeholders of nature, which 0 A.D. deletes",
                      imported);
  return imported;
}

bool TemplateMapper::HasImportedTemplate(const v1::Entity& object) const {
  const std::string& imported = object.zero_ad().template_();
  return !imported.empty() &&
         (imported == object.template_() ||
          stand_ins_.contains({imported, object.template_()}));
}

absl::StatusOr<std::optional<std::string>> TemplateMapper::RealName(
    const std::string& name) {
  if (name.find_first_of("/|") == std::string::npos) return std::nullopt;
  for (const auto& [original, stand_in] : stand_ins_) {
    if (stand_in == name && !IsPlaceholder(original)) return original;
  }
  if (ScenarioName(name) != name) return std::nullopt;
  // A foreign builder's name ends in "+" and its owner's civilisation.
  const std::string real =
      IsActor(name) ? name + ".xml" : name.substr(0, name.find('+'));
  if (uses_.contains(real)) return real;
  if (game_data_ != nullptr) {
    ASSIGN_OR_RETURN(const bool exists, IsInGameData(real));
    return exists ? std::optional(real) : std::nullopt;
  }
  if (!GuessKind(real)) return std::nullopt;
  draft_.warnings.Add(
      "Objects whose template is taken to be 0 A.D.'s; --game-data makes sure",
      real);
  return real;
}

absl::StatusOr<bool> TemplateMapper::IsInGameData(const std::string& real) {
  if (IsActor(real)) {
    return game_data_->Has("art/actors/" + real.substr(real.find('|') + 1));
  }
  if (!in_game_data_.contains(real)) {
    ASSIGN_OR_RETURN(const auto resolved, resolver_->Resolve(real));
    in_game_data_[real] = resolved.has_value();
  }
  return in_game_data_[real];
}

std::string TemplateMapper::Nearest(const v1::Entity& object) {
  const std::string& name = object.template_();
  if (auto real = ForBuiltIn(name, object.player())) {
    draft_.warnings.Add(
        "Objects of built-in templates, given 0 A.D.'s with its own values",
        fmt::format("{} as {}", name, *real));
    return *real;
  }
  const v1::Template* own = EntryOf(draft_.scenario.templates(), name);
  if (own == nullptr) {
    draft_.warnings.Add("Objects of unknown templates, left out", name);
    return "";
  }
  const std::string description = fmt::format(
      "{} {} {}", name, own->look().model(), fmt::join(own->classes(), " "));
  std::optional<std::string> real =
      ForBuiltIn(own->look().model(), object.player());
  if (!real) {
    real =
        ForBuiltIn(NearestBuiltIn(own->kind(), description), object.player());
  }
  draft_.warnings.Add(
      "Objects of templates that 0 A.D. lacks, given the nearest",
      fmt::format("{} as {}", name, real.value()));
  return *real;
}

std::optional<std::string> TemplateMapper::ForBuiltIn(std::string_view name,
                                                      uint32_t player) const {
  if (auto scenery = StockScenery(name, main_ground_)) {
    size_t most = 0;
    for (const auto& [imported, count] : uses_) {
      if (count <= most || !IsSceneryLike(name, imported)) continue;
      most = count;
      scenery = imported;
    }
    return scenery;
  }
  // The civilisation that a skirmish map names is only a suggestion.
  if (skirmish_ && player != 0) {
    if (auto placeholder = StockPlaceholder(name)) return placeholder;
  }
  const auto named = civilisations_.find(player);
  if (named != civilisations_.end() && IsStockCivilisation(named->second)) {
    return StockTemplate(name, named->second);
  }
  return StockTemplate(name, DefaultCivilisation(player));
}

}  // namespace retake::zero_ad
