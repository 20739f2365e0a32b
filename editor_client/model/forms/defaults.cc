#include "editor_client/model/forms/defaults.h"

#include <cmath>
#include <map>

#include "common/json/scalar.h"
#include "common/json/writer.h"
#include "common/status.h"

namespace retake::model {
namespace {

uint32_t SomeRival(uint32_t player) { return player == 1 ? 2 : 1; }

// Never the selection, which is mostly left over from other work.
std::string DefaultFilter(const Editor& editor, const SchemaField& field) {
  v1::Filter filter;
  if (field.name() == "gather") {
    filter.set_kind(v1::KIND_FEATURE);
  } else {
    const uint32_t player = editor.player.get();
    filter.set_player(field.name() == "attack" ? SomeRival(player) : player);
    filter.set_kind(v1::KIND_UNIT);
  }
  return ToJson(filter);
}

std::string FreshTrack(const v1::Scenario& scenario) {
  std::vector<std::string> taken;
  for (const v1::Track& track : scenario.playlist()) {
    taken.push_back(track.name());
  }
  return FreshName("track", taken);
}

std::string SomeUnit(const v1::Scenario& scenario) {
  for (const std::string& name : KeysAt(scenario, "templates")) {
    if (scenario.templates().at(name).kind() == v1::KIND_UNIT) return name;
  }
  return "";
}

// Empty if the field's options are enough to go by.
std::string PresetFor(const Editor& editor, const SchemaField& field) {
  static const auto* const kPresets = new std::map<std::string, std::string>{
      {"Time.tick", "100"},
      {"Interval.ticks", "100"},
      {"Count.at_least", "1"},
      {"Stock.at_least", "100"},
      {"Stock.food", "100"},
      {"Variable.name", "\"counter\""},
      {"Variable.add", "1"},
      {"Message.text", "\"Your message\""},
      {"Objective.name", "\"objective\""},
      {"Objective.text", "\"What is to be done\""},
      {"Fade.seconds", "10"},
      {"Track.seconds", "120"},
      {"Attack.damage", "10"},
      {"Attack.range", "1"},
      {"Attack.interval", "1"},
      {"Gathering.food", "1"},
      {"Gathering.capacity", "10"},
      {"Supply.amount", "100"},
      {"Modifier.multiply", "1.1"}};
  const v1::Scenario& scenario = editor.outline.settings();
  const std::string key = field.containing_type()->name() + "." + field.name();
  const glm::vec3 centre = editor.camera.pose().target;
  const uint32_t player = editor.player.get();
  if (kPresets->contains(key)) return kPresets->at(key);
  if (field.name() == "x") return fmt::to_string(std::lround(centre.x));
  if (field.name() == "z") return fmt::to_string(std::lround(centre.z));
  if (key == "Track.name") return JsonString(FreshTrack(scenario));
  if (key == "Spawn.template") return JsonString(SomeUnit(scenario));
  if (key == "Fade.to") return ToJson(scenario.lighting());
  if (key == "Diplomacy.towards" || key == "ChangeOwner.player") {
    return fmt::to_string(SomeRival(player));
  }
  if (key == "EndGame.winners") return fmt::format("[{}]", player);
  if (field.name() == "player" && WordsFor(field).empty.empty()) {
    return fmt::to_string(player);
  }
  return "";
}

// Empty for a field that can be left out.
absl::StatusOr<std::string> MemberDefault(const Editor& editor,
                                          const SchemaField& field) {
  if (std::string preset = PresetFor(editor, field); !preset.empty()) {
    return preset;
  }
  if (field.is_repeated()) return "";
  const auto* choice = field.real_containing_oneof();
  if (field.message_type() != nullptr) {
    const bool wanted = choice != nullptr
                            ? choice->field(0) == &field
                            : IsNeeded(field) || field.message_type() ==
                                                     v1::Filter::descriptor();
    return wanted ? DefaultFor(editor, field) : "";
  }
  if (!IsNeeded(field)) {
    const double least = BoundsOf(field).least;
    return least > 0 ? fmt::to_string(least) : "";
  }
  if (field.enum_type() == nullptr &&
      ReferentOf(field) == v1::REFERENT_UNSPECIFIED) {
    return JsonString(field.name());
  }
  const std::vector<Choice> choices =
      ChoicesFor(editor.outline.settings(), field);
  if (!choices.empty()) return choices.front().json;
  return Refused("add a {} first", EnumName(ReferentOf(field)));
}

}  // namespace

absl::StatusOr<std::string> DefaultFor(const Editor& editor,
                                       const SchemaField& field) {
  const SchemaType& type = *field.message_type();
  if (&type == v1::Filter::descriptor()) return DefaultFilter(editor, field);
  std::vector<std::string> members;
  for (int i = 0; i < type.field_count(); ++i) {
    ASSIGN_OR_RETURN(const std::string json,
                     MemberDefault(editor, *type.field(i)));
    if (json.empty()) continue;
    members.push_back(fmt::format("\"{}\":{}", type.field(i)->name(), json));
  }
  return fmt::format("{{{}}}", fmt::join(members, ","));
}

std::optional<std::string> CarriedOver(const v1::Scenario& scenario,
                                       const std::string& path,
                                       const std::string& present,
                                       const SchemaField& next) {
  const SchemaField* old = next.containing_type()->FindFieldByName(present);
  const SchemaType* type = next.message_type();
  if (old == nullptr) return std::nullopt;
  if (old->message_type() == type)
    return JsonAt(scenario, path + "." + present);
  if (type == v1::Condition::descriptor()) return JsonAt(scenario, path);
  if (type != v1::Condition::Group::descriptor()) return std::nullopt;
  return R"({"conditions":[)" + JsonAt(scenario, path) + "]}";
}

v1::Cinematic::Key KeyFromView(const Editor& editor, double time) {
  const v1::Camera view = editor.camera.ToMessage();
  v1::Cinematic::Key key;
  key.set_time(time);
  *key.mutable_position() = view.position();
  *key.mutable_target() = view.target();
  return key;
}

std::vector<std::string> SelectedUuids(const Editor& editor) {
  std::vector<std::string> uuids;
  for (const EntityId id : editor.selection.ids()) {
    if (const auto* object = editor.outline.Find(id)) {
      uuids.push_back(object->uuid());
    }
  }
  return uuids;
}

}  // namespace retake::model
