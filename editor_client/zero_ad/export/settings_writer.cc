#include "editor_client/zero_ad/export/settings_writer.h"

#include "absl/strings/str_replace.h"
#include "common/status.h"
#include "editor_client/zero_ad/export/player_writer.h"
#include "editor_client/zero_ad/export/xml_writing.h"
#include "editor_client/zero_ad/json_object.h"
#include "editor_client/zero_ad/markup.h"

namespace retake::zero_ad {
namespace {

void WriteVictory(const Draft& draft, nlohmann::json& settings) {
  const bool conquest = draft.scenario.victory() == v1::VICTORY_CONQUEST;
  if (draft.scenario.victory() == draft.unedited.victory()) return;
  // It was the import that took conquest away.
  if (!conquest && !HasImportedOpponents(draft.scenario, draft.unedited))
    return;
  nlohmann::json conditions = nlohmann::json::array();
  if (conquest) conditions.push_back("conquest");
  for (const nlohmann::json& name : MemberOf(settings, "VictoryConditions")) {
    if (name.is_string() && !name.get<std::string>().starts_with("conquest")) {
      conditions.push_back(name);
    }
  }
  settings["VictoryConditions"] = conditions;
}

void WriteInfo(const Draft& draft, nlohmann::json& settings) {
  const v1::Info& now = draft.scenario.info();
  const v1::Info& before = draft.unedited.info();
  if (now.name() != before.name() && !now.name().empty()) {
    settings["Name"] = EscapeMarkup(now.name());
  }
  if (now.description() != before.description()) {
    settings["Description"] = EscapeMarkup(now.description());
  }
  if (draft.scenario.seed() != draft.unedited.seed()) {
    settings["Seed"] = draft.scenario.seed();
  }
}

// JSON's escapes hide what would end a CDATA section, or is no XML character.
std::string JsonForCdata(const nlohmann::json& settings) {
  const std::string text =
      settings.dump(2, ' ', false, nlohmann::json::error_handler_t::replace);
  return absl::StrReplaceAll("\n" + text + "\n", {{"]]>", "]]\\u003e"},
                                                  {"\xef\xbf\xbe", "\\ufffe"},
                                                  {"\xef\xbf\xbf", "\\uffff"}});
}

}  // namespace

absl::StatusOr<CivilisationCodes> WriteSettings(Draft& draft, bool skirmish,
                                                int shift) {
  const std::string text = TextOf(draft.root().child("ScriptSettings"));
  ASSIGN_OR_RETURN(
      const nlohmann::json before,
      ParseJsonObject(text.empty() ? "{}" : text, draft.xml->name()));
  draft.is_round = IsSet(MemberOf(before, "CircularMap"));
  nlohmann::json settings = before;
  WriteInfo(draft, settings);
  WriteVictory(draft, settings);
  ASSIGN_OR_RETURN(
      CivilisationCodes civilisations,
      WritePlayers(draft, skirmish, shift, settings["PlayerData"]));
  if (settings != before) {
    pugi::xml_node node = ChildOrNew(draft.root(), "ScriptSettings");
    node.remove_children();
    node.append_child(pugi::node_cdata)
        .set_value(JsonForCdata(settings).c_str());
  }
  return civilisations;
}

}  // namespace retake::zero_ad
