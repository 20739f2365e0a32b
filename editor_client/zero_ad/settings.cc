#include "editor_client/zero_ad/settings.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/blank_scenario.h"
#include "common/limits.h"
#include "common/status.h"
#include "editor_client/zero_ad/json_object.h"

namespace retake::zero_ad {
namespace {

using Json = nlohmann::json;

// Removes the tags with which 0 A.D. styles a text, such as [color="red"].
std::string WithoutMarkup(std::string_view text) {
  constexpr std::array<std::string_view, 4> kTags = {"[color=", "[/color",
                                                     "[font=", "[/font"};
  std::string plain;
  while (!text.empty()) {
    if (std::ranges::any_of(kTags,
                            [&](auto tag) { return text.starts_with(tag); })) {
      const size_t end = text.find(']');
      if (end == text.npos) break;
      text.remove_prefix(end + 1);
      continue;
    }
    if (text.starts_with("\\[") || text.starts_with("\\]")) {
      text.remove_prefix(1);
    }
    plain += text.front();
    text.remove_prefix(1);
  }
  return plain.append(text);
}

// Whether a setting asks for anything.
bool IsSet(const Json& value) {
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_string()) return !value.get_ref<const std::string&>().empty();
  return !value.empty();
}

absl::StatusOr<v1::Colour> ReadPlayerColour(const Json& json) {
  std::array<uint32_t, 3> channels = {};
  for (size_t i = 0; i < channels.size(); ++i) {
    const Json& channel = MemberOf(json, std::string(1, "rgb"[i]));
    const double value = channel.is_number() ? channel.get<double>() : -1;
    if (value < 0 || value > 255) {
      return BadInput("Color needs r, g and b, each from 0 to 255");
    }
    channels[i] = std::lround(value);
  }
  v1::Colour colour;
  colour.set_r(channels[0]);
  colour.set_g(channels[1]);
  colour.set_b(channels[2]);
  return colour;
}

absl::Status ReadPlayer(const Json& slot, v1::Player& player,
                        Warnings& warnings) {
  if (!IsSet(slot)) return absl::OkStatus();
  if (!slot.is_object()) return BadInput("must be an object");
  for (const auto& [key, value] : slot.items()) {
    if (!IsSet(value) || key == "Civ") continue;
    if (key == "Name" && value.is_string()) {
      player.set_name(value.get<std::string>());
    } else if (key == "Color") {
      ASSIGN_OR_RETURN(*player.mutable_colour(), ReadPlayerColour(value));
    } else if (key != "Team" || value != -1) {
      warnings.Add("Player settings that are only kept for export", key);
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<CivilisationCodes> ReadPlayers(const Json& slots,
                                              v1::Scenario& scenario,
                                              Warnings& warnings) {
  if (!slots.is_null() && !slots.is_array()) {
    return BadInput("PlayerData must be a list");
  }
  // Some maps start with a slot for Gaia, which is null or "".
  const size_t first = !slots.empty() && !slots[0].is_object() ? 1 : 0;
  const size_t count = slots.size() - first;
  if (count > kMaxPlayers) {
    return BadInput("there are {} players, and the limit is {}", count,
                    kMaxPlayers);
  }
  CivilisationCodes civilisations;
  for (uint32_t number = 1; number <= count; ++number) {
    const Json& slot = slots[first + number - 1];
    v1::Player player = DefaultPlayer(number);
    RETURN_IF_ERROR(At(fmt::format("player {}", number),
                       ReadPlayer(slot, player, warnings)));
    (*scenario.mutable_players())[number] = std::move(player);
    if (std::string code = StringOf(slot, "Civ"); !code.empty()) {
      civilisations[number] = std::move(code);
    }
  }
  return civilisations;
}

void ReadMapSettings(const Json& settings, v1::Scenario& scenario,
                     Warnings& warnings) {
  v1::Info& info = *scenario.mutable_info();
  for (const auto& [key, value] : settings.items()) {
    if (!IsSet(value) || key == "PlayerData") continue;
    if (key == "Name" && value.is_string()) {
      info.set_name(WithoutMarkup(value.get<std::string>()));
    } else if (key == "Description" && value.is_string()) {
      info.set_description(WithoutMarkup(value.get<std::string>()));
    } else if (key == "Seed" && value.is_number_unsigned()) {
      scenario.set_seed(value.get<uint32_t>());
    } else if (key == "TriggerScripts") {
      for (const Json& script : value) {
        warnings.Add("Trigger scripts that do not run",
                     script.is_string() ? script.get<std::string>() : "?");
      }
    } else {
      warnings.Add("Map settings that are only kept for export", key);
    }
  }
}

}  // namespace

absl::StatusOr<CivilisationCodes> ImportSettings(const XmlFile& map,
                                                 v1::Scenario& scenario,
                                                 Warnings& warnings) {
  const pugi::xml_node node = map.root().child("ScriptSettings");
  if (TextOf(node).empty()) return CivilisationCodes();
  // Untrimmed, so that its lines match the file's.
  std::string text;
  for (const pugi::xml_node part : node.children()) text += part.value();
  ASSIGN_OR_RETURN(
      const Json settings,
      ParseJsonObject(text, map.name(), map.LineOf(node.first_child())));
  ReadMapSettings(settings, scenario, warnings);
  absl::StatusOr<CivilisationCodes> civilisations =
      ReadPlayers(MemberOf(settings, "PlayerData"), scenario, warnings);
  if (!civilisations.ok()) {
    return map.Error(node, MessageOf(civilisations.status()));
  }
  return civilisations;
}

}  // namespace retake::zero_ad
