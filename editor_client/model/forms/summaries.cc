#include "editor_client/model/forms/summaries.h"

#include <memory>
#include <vector>

#include "absl/strings/str_replace.h"
#include "common/json/reader.h"
#include "common/json/writer.h"
#include "common/status.h"

namespace retake::model {
namespace {

namespace pb = google::protobuf;

template <typename Bounded>
std::string BoundsInWords(const Bounded& value, std::string unbounded) {
  if (value.has_at_least() && value.has_at_most()) {
    return fmt::format("{} to {}", value.at_least(), value.at_most());
  }
  if (value.has_at_least()) return fmt::format("at least {}", value.at_least());
  if (value.has_at_most()) return fmt::format("at most {}", value.at_most());
  return unbounded;
}

std::string FirstLineOf(const v1::Script& script) {
  const std::string& source = script.source();
  const size_t start = source.find_first_not_of(" \t\r\n");
  if (start == std::string::npos) return "empty";
  return source.substr(start, source.find('\n', start) - start);
}

// The fields that are set, each after its label.
std::string FieldsInWords(const pb::Message& message) {
  std::vector<const SchemaField*> fields;
  message.GetReflection()->ListFields(message, &fields);
  std::vector<std::string> parts;
  for (const SchemaField* field : fields) {
    const FieldWords words = WordsFor(*field);
    parts.push_back(
        fmt::format("{} {}{}{}", words.label,
                    absl::StrReplaceAll(FieldToJson(message, *field),
                                        {{"\"", ""}, {"{", ""}, {"}", ""}}),
                    words.unit.empty() ? "" : " ", words.unit));
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

std::string InQuotes(const std::string& name) { return "“" + name + "”"; }

class Narrator {
 public:
  explicit Narrator(const Editor& editor) : editor_(editor) {}

  std::string Say(const v1::Filter& filter,
                  const char* any = "units and buildings") const {
    std::string text = !filter.template_().empty() ? filter.template_()
                       : !filter.class_().empty()  ? filter.class_()
                       : filter.kind() != v1::KIND_UNSPECIFIED
                           ? EnumName(filter.kind())
                           : any;
    if (filter.entities_size() == 1) {
      text = ObjectName(editor_.outline, filter.entities(0));
    } else if (!filter.entities().empty()) {
      text = fmt::format("{} chosen objects", filter.entities_size());
    }
    if (filter.has_player()) text += " of " + Player(filter.player());
    if (!filter.region().empty()) text += " in " + InQuotes(filter.region());
    return text;
  }

  std::string Say(const v1::Condition& test) const {
    switch (test.test_case()) {
      case v1::Condition::kTime:
        return ClockTimeOf(editor_, test.time().tick()) + " has come";
      case v1::Condition::kInterval:
        return "Every " + ClockTimeOf(editor_, test.interval().ticks());
      case v1::Condition::kEnter:
        return fmt::format("Entering {}: {}", InQuotes(test.enter().region()),
                           Any(test.enter().who(), "unit"));
      case v1::Condition::kLeave:
        return fmt::format("Leaving {}: {}", InQuotes(test.leave().region()),
                           Any(test.leave().who(), "unit"));
      case v1::Condition::kDeath:
        return "Death of " + Any(test.death(), "unit or building");
      case v1::Condition::kCount:
        return PlainWords(BoundsInWords(test.count(), "at least 1")) + " × " +
               Say(test.count().of());
      case v1::Condition::kResources:
        return fmt::format("{} has {} {}", Player(test.resources().player()),
                           BoundsInWords(test.resources(), "any"),
                           EnumName(test.resources().resource()));
      case v1::Condition::kResearch:
        return fmt::format("{} has {}", Player(test.research().player()),
                           InQuotes(test.research().technology()));
      case v1::Condition::kVariable:
        return InQuotes(test.variable().name()) + " is " +
               (test.variable().has_equals()
                    ? fmt::to_string(test.variable().equals())
                    : BoundsInWords(test.variable(), "not 0"));
      case v1::Condition::kAll:
        return "All of: " + Say(test.all());
      case v1::Condition::kAny:
        return "Any of: " + Say(test.any());
      case v1::Condition::kNot:
        return "Not: " + Say(test.not_());
      case v1::Condition::kScript:
        return "Script: " + FirstLineOf(test.script());
      default:
        return FieldsInWords(test);
    }
  }

  std::string Say(const v1::Effect& effect) const {
    switch (effect.action_case()) {
      case v1::Effect::kSpawn:
        return fmt::format(
            "Spawn {} × {} for {}",
            effect.spawn().has_count() ? effect.spawn().count() : 1,
            effect.spawn().template_(), Player(effect.spawn().player()));
      case v1::Effect::kOrder:
        return Say(effect.order());
      case v1::Effect::kRemove:
        return "Remove " + Every(effect.remove());
      case v1::Effect::kChangeOwner:
        return fmt::format("Hand {} to {}", Every(effect.change_owner().who()),
                           Player(effect.change_owner().player()));
      case v1::Effect::kResources: {
        v1::Effect::Stock amounts = effect.resources();
        amounts.clear_player();
        return fmt::format("Give {}: {}", Player(effect.resources().player()),
                           FieldsInWords(amounts));
      }
      case v1::Effect::kDiplomacy:
        return fmt::format("{} treats {} as {}",
                           Player(effect.diplomacy().player()),
                           Player(effect.diplomacy().towards()),
                           EnumName(effect.diplomacy().stance()));
      case v1::Effect::kMessage:
        return "Say " + InQuotes(effect.message().text());
      case v1::Effect::kObjective:
        return fmt::format("Objective {} is {}",
                           InQuotes(effect.objective().name()),
                           EnumName(effect.objective().state()));
      case v1::Effect::kLighting:
        return fmt::format("Fade the light over {} s",
                           effect.lighting().seconds());
      case v1::Effect::kCinematic:
        return "Play the cinematic " + InQuotes(effect.cinematic().name());
      case v1::Effect::kMusic:
        return effect.music().track().empty()
                   ? "Stop the music"
                   : "Play the track " + InQuotes(effect.music().track());
      case v1::Effect::kEnable:
        return "Enable " + InQuotes(effect.enable().trigger());
      case v1::Effect::kDisable:
        return "Disable " + InQuotes(effect.disable().trigger());
      case v1::Effect::kEndGame:
        return effect.end_game().winners().empty()
                   ? "Defeat for " + Players(effect.end_game().losers())
                   : "Victory for " + Players(effect.end_game().winners());
      case v1::Effect::kVariable:
        return Say(effect.variable());
      case v1::Effect::kScript:
        return "Script: " + FirstLineOf(effect.script());
      default:
        return FieldsInWords(effect);
    }
  }

  static std::string Say(const v1::Modifier& bonus) {
    std::string text = PlainWords(EnumName(bonus.stat()));
    if (bonus.has_multiply()) text += fmt::format(" × {}", bonus.multiply());
    if (bonus.add() != 0) text += fmt::format(" {:+}", bonus.add());
    if (bonus.affects().empty()) return text;
    return fmt::format("{} for {}", text, fmt::join(bonus.affects(), ", "));
  }

  static std::string Say(const v1::Track& track) {
    return fmt::format("{}, {} s", track.name(), track.seconds());
  }

  static std::string Say(const v1::Cinematic::Key& key) {
    return fmt::format("{} s, looking at {:.0f}, {:.0f}", key.time(),
                       key.target().x(), key.target().z());
  }

  // As the first of `Types` that it is.
  template <typename Type, typename... Types>
  std::string SayAs(const pb::Message& message) const {
    if (const auto* typed = pb::DynamicCastToGenerated<Type>(&message)) {
      return Say(*typed);
    }
    if constexpr (sizeof...(Types) > 0) return SayAs<Types...>(message);
    return FieldsInWords(message);
  }

 private:
  std::string Every(const v1::Filter& filter,
                    const char* noun = "unit and building") const {
    return (filter.entities().empty() ? "every " : "") + Say(filter, noun);
  }

  std::string Any(const v1::Filter& filter, const char* noun) const {
    return (filter.entities().empty() ? "any " : "") + Say(filter, noun);
  }

  std::string Say(const v1::Condition::Group& group) const {
    std::vector<std::string> parts;
    for (const v1::Condition& test : group.conditions()) {
      parts.push_back(Say(test));
    }
    return parts.empty() ? "nothing" : fmt::to_string(fmt::join(parts, "; "));
  }

  std::string Say(const v1::Effect::Order& order) const {
    const v1::Place& to = order.has_move() ? order.move() : order.attack_move();
    const std::string task =
        order.has_attack() ? "attack " + Any(order.attack(), "unit or building")
        : order.has_gather() ? "gather from " + Any(order.gather(), "resource")
        : order.has_stop()
            ? "stop"
            : fmt::format("{} {}, {}",
                          order.has_move() ? "walk to" : "fight towards",
                          to.x(), to.z());
    return fmt::format("Order {} to {}", Every(order.who(), "unit"), task);
  }

  static std::string Say(const v1::Effect::Variable& change) {
    return change.has_set()
               ? fmt::format("Set {} to {}", InQuotes(change.name()),
                             int64_t{change.set()} + change.add())
               : fmt::format("Add {} to {}", change.add(),
                             InQuotes(change.name()));
  }

  std::string Player(uint32_t number) const {
    return PlayerName(editor_.outline.settings(), number);
  }

  std::string Players(const pb::RepeatedField<uint32_t>& numbers) const {
    std::vector<std::string> names;
    for (const uint32_t number : numbers) names.push_back(Player(number));
    return names.empty() ? "no one" : fmt::to_string(fmt::join(names, ", "));
  }

  const Editor& editor_;
};

}  // namespace

std::string SummaryAt(const Editor& editor, const SchemaType& type,
                      std::string_view path) {
  const std::unique_ptr<pb::Message> value(
      pb::MessageFactory::generated_factory()->GetPrototype(&type)->New());
  const std::string json = JsonAt(editor.outline.settings(), path);
  if (json != "null" && !FromJson(json, *value).ok()) return "";
  return Narrator(editor)
      .SayAs<v1::Condition, v1::Effect, v1::Filter, v1::Modifier, v1::Track,
             v1::Cinematic::Key>(*value);
}

std::string ObjectName(const v1::OutlineObject& object) {
  const v1::Entity& entity = object.entity();
  return entity.name().empty()
             ? entity.template_() + " " + Hex(object.id()).substr(0, 4)
             : entity.name();
}

std::string ObjectName(const Outline& outline, std::string_view uuid) {
  const v1::OutlineObject* object = outline.Find(EntityIdOf(uuid));
  return object != nullptr ? ObjectName(*object) : "a missing object";
}

std::string ClockTimeOf(const Editor& editor, Tick tick) {
  return ClockTime(tick, editor.session.status().tick_ms());
}

}  // namespace retake::model
