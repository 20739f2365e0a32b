#include "editor_client/model/forms/schema.h"

#include <algorithm>
#include <limits>
#include <set>

#include "absl/strings/str_split.h"
#include "common/json/names.h"
#include "common/json/path.h"
#include "common/json/scalar.h"
#include "common/status.h"

namespace retake::model {
namespace {

// Those of the civilisation that `path` lies in or plays, or else of all.
std::vector<std::string> TechnologyNames(const v1::Scenario& scenario,
                                         std::string_view path) {
  const std::vector<std::string> words = absl::StrSplit(std::string(path), '.');
  std::string own = words[0] == "civilisations" ? words[1] : "";
  for (const auto& [number, player] : scenario.players()) {
    if (path.empty() || !PathsOverlap(path, fmt::format("players.{}", number)))
      continue;
    own = player.civilisation().empty() ? "default" : player.civilisation();
  }
  std::set<std::string> names;
  for (const auto& [name, civilisation] : scenario.civilisations()) {
    if (!own.empty() && name != own) continue;
    for (const auto& entry : civilisation.technologies()) {
      names.insert(entry.first);
    }
  }
  return {names.begin(), names.end()};
}

std::vector<std::string> NamesOf(const v1::Scenario& scenario,
                                 v1::Referent referent, std::string_view path) {
  if (referent == v1::REFERENT_TECHNOLOGY) {
    return TechnologyNames(scenario, path);
  }
  if (referent != v1::REFERENT_TRACK) {
    return KeysAt(scenario, EnumName(referent) + "s");
  }
  std::vector<std::string> names;
  for (const v1::Track& track : scenario.playlist()) {
    names.push_back(track.name());
  }
  return names;
}

}  // namespace

Bounds BoundsOf(const SchemaField& field) {
  const auto& options = field.options();
  const bool whole = field.cpp_type() != SchemaField::CPPTYPE_DOUBLE;
  if (options.HasExtension(v1::most)) {
    return {options.GetExtension(v1::least), options.GetExtension(v1::most),
            whole};
  }
  if (field.cpp_type() == SchemaField::CPPTYPE_UINT32) {
    return {0, std::numeric_limits<uint32_t>::max(), whole};
  }
  return {std::numeric_limits<int32_t>::min(),
          std::numeric_limits<int32_t>::max(), whole};
}

v1::Referent ReferentOf(const SchemaField& field) {
  return field.options().GetExtension(v1::names);
}

bool IsNeeded(const SchemaField& field) {
  return field.options().GetExtension(v1::needed);
}

std::vector<Choice> ChoicesFor(const v1::Scenario& scenario,
                               const SchemaField& field,
                               std::string_view path) {
  std::vector<Choice> choices;
  if (const auto* type = field.enum_type()) {
    for (int i = 0; i < type->value_count(); ++i) {
      const std::string name = ShortName(*type->value(i));
      if (name == "unspecified") continue;
      choices.push_back({JsonString(name), PlainWords(name)});
    }
  } else if (ReferentOf(field) == v1::REFERENT_PLAYER) {
    choices = Owners(scenario);
    const bool zero_is_empty =
        !field.has_presence() && !WordsFor(field).empty.empty();
    if (BoundsOf(field).least > 0 || zero_is_empty) {
      choices.erase(choices.begin());
    }
  } else {
    for (const std::string& name : NamesOf(scenario, ReferentOf(field), path)) {
      choices.push_back({JsonString(name), name});
    }
  }
  return choices;
}

std::vector<Choice> Owners(const v1::Scenario& scenario) {
  std::vector<Choice> owners = {{"0", PlayerName(scenario, 0), 0xff8a9484}};
  for (const std::string& key : KeysAt(scenario, "players")) {
    const uint32_t number = std::stoul(key);
    owners.push_back({key, PlayerName(scenario, number),
                      Argb(scenario.players().at(number).colour())});
  }
  return owners;
}

std::string PlayerName(const v1::Scenario& scenario, uint32_t number) {
  if (number == 0) return "Nature";
  const auto found = scenario.players().find(number);
  return found != scenario.players().end() && !found->second.name().empty()
             ? found->second.name()
             : fmt::format("Player {}", number);
}

uint32_t Argb(const v1::Colour& colour) {
  return 0xff000000 | colour.r() << 16 | colour.g() << 8 | colour.b();
}

std::string JsonAt(const v1::Scenario& scenario, std::string_view path) {
  const auto parsed = FieldPath::Parse(*v1::Scenario::descriptor(), path);
  return parsed.ok() ? parsed->Get(scenario).value_or("null") : "null";
}

std::vector<std::string> KeysAt(const v1::Scenario& scenario,
                                std::string_view path) {
  const auto parsed = FieldPath::Parse(*v1::Scenario::descriptor(), path);
  if (!parsed.ok()) return {};
  v1::Scenario copy;
  const google::protobuf::Message* holder =
      parsed->steps().size() == 1 ? &scenario : parsed->Copy(scenario, copy);
  if (holder == nullptr) return {};
  const SchemaField* map = parsed->steps().back().field;
  const auto& reflection = *holder->GetReflection();
  std::vector<std::string> keys(reflection.FieldSize(*holder, map));
  for (size_t i = 0; i < keys.size(); ++i) {
    keys[i] = MapKeyText(reflection.GetRepeatedMessage(*holder, map, i));
  }
  std::ranges::sort(keys);
  if (map->message_type()->map_key()->type() != SchemaField::TYPE_STRING) {
    std::ranges::stable_sort(keys, {},
                             [](const std::string& key) { return key.size(); });
  }
  return keys;
}

std::string FreshName(const std::string& stem,
                      const std::vector<std::string>& taken) {
  std::string name = stem;
  for (int i = 2; std::ranges::count(taken, name) > 0; ++i) {
    name = fmt::format("{} {}", stem, i);
  }
  return name;
}

}  // namespace retake::model
