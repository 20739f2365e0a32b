#include "editor_client/zero_ad/civilisations.h"

#include <vector>

#include "absl/strings/str_replace.h"
#include "common/limits.h"
#include "common/status.h"
#include "editor_client/zero_ad/json_object.h"

namespace retake::zero_ad {
namespace {

// From player 1 on.
absl::StatusOr<std::vector<std::string>> ReadDefaultCodes(
    const GameData& game_data) {
  const std::string path = "simulation/data/settings/player_defaults.json";
  std::vector<std::string> codes;
  if (!game_data.Has(path)) return codes;
  ASSIGN_OR_RETURN(const nlohmann::json defaults,
                   ReadJsonFile(game_data, path));
  for (const nlohmann::json& slot : MemberOf(defaults, "PlayerData")) {
    codes.push_back(StringOf(slot, "Civ"));
  }
  if (!codes.empty()) codes.erase(codes.begin());
  return codes;
}

std::string CivilisationPath(const std::string& code) {
  return fmt::format("simulation/data/civs/{}.json", code);
}

absl::StatusOr<Civilisation> ReadCivilisation(const GameData& game_data,
                                              const std::string& code) {
  ASSIGN_OR_RETURN(const nlohmann::json json,
                   ReadJsonFile(game_data, CivilisationPath(code)));
  Civilisation civilisation = {code, {}};
  const nlohmann::json& replacements = MemberOf(json, "SkirmishReplacements");
  for (const auto& item : replacements.items()) {
    civilisation.replacements[item.key()] = StringOf(replacements, item.key());
  }
  return civilisation;
}

}  // namespace

std::string Civilisation::Replace(const std::string& name,
                                  const TemplateNode& placeholder) const {
  // Filters, as in "nonbuilder|NAME", pass on to the replacement.
  const size_t start = name.rfind('|') + 1;
  const auto own = replacements.find(name.substr(start));
  const std::string pattern =
      own != replacements.end() ? own->second
                                : placeholder.Text("SkirmishReplacer/general");
  if (pattern.empty()) return "";
  return name.substr(0, start) +
         absl::StrReplaceAll(pattern, {{"{civ}", code}});
}

absl::StatusOr<std::map<uint32_t, Civilisation>> ReadCivilisations(
    const GameData& game_data, const CivilisationCodes& named,
    Warnings& warnings) {
  ASSIGN_OR_RETURN(const std::vector<std::string> defaults,
                   ReadDefaultCodes(game_data));
  std::map<uint32_t, Civilisation> civilisations;
  for (uint32_t player = 1; player <= kMaxPlayers; ++player) {
    std::string code =
        defaults.empty() ? "" : defaults[(player - 1) % defaults.size()];
    if (const auto own = named.find(player); own != named.end()) {
      if (game_data.Has(CivilisationPath(own->second))) {
        code = own->second;
      } else {
        warnings.Add("Civilisations that the game data lacks", own->second);
      }
    }
    if (!game_data.Has(CivilisationPath(code))) continue;
    ASSIGN_OR_RETURN(civilisations[player], ReadCivilisation(game_data, code));
  }
  return civilisations;
}

}  // namespace retake::zero_ad
