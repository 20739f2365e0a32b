#include "editor_client/zero_ad/template_chooser.h"

#include <set>

#include "common/status.h"
#include "editor_client/zero_ad/built_in.h"
#include "editor_client/zero_ad/keywords.h"
#include "editor_client/zero_ad/names.h"

namespace retake::zero_ad {
namespace {

// Says how a thing will behave differently, whatever its template.
std::optional<std::string_view> BehaviourWarning(std::string_view name) {
  if (name.starts_with("birds/")) return "Birds, which stand on the ground";
  if (name.starts_with("trigger/")) return "Trigger points, which do nothing";
  if (name.starts_with("gaia/fauna")) return "Animals, which do not roam";
  if (GuessKind(name) == v1::KIND_UNIT && HasKeyword(name, "ship plane")) {
    return "Ships and aircraft, which can only move over land";
  }
  return std::nullopt;
}

}  // namespace

absl::Status TemplateChooser::UseGameData(const GameData& game_data,
                                          const CivilisationCodes& named) {
  ASSIGN_OR_RETURN(Clearances clearances, ReadClearances(game_data));
  ASSIGN_OR_RETURN(civilisations_,
                   ReadCivilisations(game_data, named, warnings_));
  resolver_ = std::make_unique<TemplateResolver>(game_data);
  ASSIGN_OR_RETURN(technologies_, Technologies::Read(game_data));
  catalogue_ = std::make_unique<Catalogue>(*resolver_, std::move(clearances),
                                           scenario_, warnings_);
  return absl::OkStatus();
}

absl::Status TemplateChooser::AddCivilisations() {
  return catalogue_->Complete(civilisations_, technologies_);
}

absl::StatusOr<std::string> TemplateChooser::Choose(const std::string& original,
                                                    uint32_t player) {
  const auto [entry, is_new] = choices_.try_emplace({original, player});
  Choice& choice = entry->second;
  if (is_new) {
    if (resolver_ != nullptr) {
      ASSIGN_OR_RETURN(choice, FromGameData(original, player));
    } else {
      choice = FromBuiltIns(
          original,
          original.starts_with("skirmish/")
              ? "Skirmish placeholders, all kept as built-in templates; "
                "--game-data replaces or deletes them"
              : "Objects given the nearest built-in template; --game-data "
                "gives the real ones");
    }
    if (const auto warning = BehaviourWarning(original)) {
      choice.warnings.push_back(*warning);
    }
  }
  for (const std::string_view warning : choice.warnings) {
    warnings_.Add(warning, original);
  }
  return choice.name;
}

void TemplateChooser::KeepStandIns() {
  std::set<std::pair<std::string, std::string>> pairs;
  for (const auto& [key, choice] : choices_) {
    if (choice.name.empty() || choice.name == key.first) continue;
    if (!pairs.emplace(key.first, choice.name).second) continue;
    v1::ZeroAdStandIn& stand_in = *scenario_.mutable_zero_ad()->add_stand_ins();
    stand_in.set_original(key.first);
    stand_in.set_template_(choice.name);
  }
}

absl::StatusOr<TemplateChooser::Choice> TemplateChooser::FromGameData(
    const std::string& original, uint32_t player) {
  if (IsActor(original)) {
    const std::string name = ScenarioName(original);
    (*scenario_.mutable_templates())[name] = ConvertActor(original);
    return Choice{name, {}};
  }
  ASSIGN_OR_RETURN(auto resolved, resolver_->Resolve(original));
  if (!resolved || !resolved->Has("SkirmishReplacer")) {
    return Convert(original, resolved, player);
  }
  const auto civilisation = civilisations_.find(player);
  if (player != 0 && civilisation == civilisations_.end()) {
    return FromBuiltIns(original,
                        "Skirmish placeholders of players with no "
                        "civilisation, kept as built-in templates");
  }
  const std::string replacement =
      player != 0 ? civilisation->second.Replace(original, *resolved) : "";
  if (replacement.empty()) {
    return Choice{"",
                  {"Skirmish placeholders deleted, as their owner's "
                   "civilisation has no such thing"}};
  }
  ASSIGN_OR_RETURN(resolved, resolver_->Resolve(replacement));
  ASSIGN_OR_RETURN(Choice choice, Convert(replacement, resolved, player));
  choice.warnings.emplace_back(
      "Skirmish placeholders replaced for their owner's civilisation");
  return choice;
}

absl::StatusOr<TemplateChooser::Choice> TemplateChooser::Convert(
    const std::string& name, const std::optional<TemplateNode>& resolved,
    uint32_t player) {
  if (!resolved) {
    return FromBuiltIns(name,
                        "Entities whose template is not in the game data, "
                        "given the nearest built-in one");
  }
  const auto owner = civilisations_.find(player);
  Choice choice;
  ASSIGN_OR_RETURN(
      choice.name,
      catalogue_->Add(name, *resolved,
                      owner != civilisations_.end() ? owner->second.code : ""));
  if (KindOf(*resolved) == v1::KIND_FEATURE &&
      GuessKind(name).value_or(v1::KIND_FEATURE) != v1::KIND_FEATURE) {
    choice.warnings.emplace_back(
        "Units and buildings with no health, made features");
  }
  return choice;
}

TemplateChooser::Choice TemplateChooser::FromBuiltIns(
    const std::string& original, std::string_view warning) {
  // A fruit tree looks like a tree, but is there for its food.
  if (original.starts_with("gaia/fruit/")) return {"berry_bush", {warning}};
  if (const std::optional<v1::Kind> kind = GuessKind(original)) {
    return {std::string(NearestBuiltIn(*kind, original)), {warning}};
  }
  Choice choice = {std::string(kMarkerName),
                   {"Entities with no built-in equivalent, made markers that "
                    "block nothing"}};
  (*scenario_.mutable_templates())[choice.name] = MarkerTemplate();
  return choice;
}

}  // namespace retake::zero_ad
