#include "sim_server/game/query/functions.h"

#include <array>
#include <map>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "common/limits.h"
#include "common/scene_lookup.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/query/counting.h"

namespace retake::query {
namespace {

absl::StatusOr<Word> OnlyArgument(const Call& call, std::string_view example) {
  if (call.arguments.size() != 1) {
    return call.name.Blame(BadInput("{0} takes one argument, as in {0}({1})",
                                    call.name.text, example));
  }
  return call.arguments[0].value;
}

Term OfScene(Type type, const Call& call,
             std::function<Value(const v1::Scene&)> read) {
  return {type, call.name,
          [read = std::move(read)](Moment& moment) -> absl::StatusOr<Value> {
            ASSIGN_OR_RETURN(const v1::Scene* scene, moment.Scene());
            return read(*scene);
          }};
}

absl::StatusOr<uint32_t> PlayerArgument(const Call& call) {
  ASSIGN_OR_RETURN(const Word word, OnlyArgument(call, "1"));
  ASSIGN_OR_RETURN(const uint32_t player, PlayerOf(word, call.vocabulary));
  if (player == 0) return word.Blame(BadInput("0 is nature, not a player"));
  return player;
}

absl::StatusOr<EntityId> EntityArgument(const Call& call) {
  ASSIGN_OR_RETURN(const Word word, OnlyArgument(call, "hero"));
  absl::StatusOr<EntityId> id = call.vocabulary.entity(word.text);
  if (!id.ok()) return word.Blame(id.status());
  return id;
}

template <auto kAmount>
absl::StatusOr<Term> BindStock(const Call& call) {
  ASSIGN_OR_RETURN(const uint32_t player, PlayerArgument(call));
  return OfScene(Type::kNumber, call, [player](const v1::Scene& scene) {
    const auto found = scene.overlay().players().find(player);
    if (found == scene.overlay().players().end()) return Value();
    const double amount = (found->second.resources().*kAmount)();
    return Value{amount};
  });
}

template <v1::Fate kFate>
absl::StatusOr<Term> BindFate(const Call& call) {
  ASSIGN_OR_RETURN(const uint32_t player, PlayerArgument(call));
  return OfScene(Type::kTruth, call, [player](const v1::Scene& scene) {
    const auto& standings = scene.overlay().standings();
    return Truth(standings.contains(player) &&
                 standings.at(player).fate() == kFate);
  });
}

absl::StatusOr<Term> BindHealth(const Call& call) {
  ASSIGN_OR_RETURN(const EntityId id, EntityArgument(call));
  return OfScene(Type::kNumber, call, [id](const v1::Scene& scene) {
    const std::optional<int> row = RowOf(scene.entities(), id);
    return row ? Value(FromThousandths(scene.entities().health(*row)))
               : Value();
  });
}

absl::StatusOr<Term> BindAlive(const Call& call) {
  ASSIGN_OR_RETURN(const EntityId id, EntityArgument(call));
  return OfScene(Type::kTruth, call, [id](const v1::Scene& scene) {
    return Truth(RowOf(scene.entities(), id).has_value());
  });
}

Term EventCount(Type type, const Call& call,
                std::function<bool(const v1::Event&)> counts) {
  return {type, call.name,
          [type, counts = std::move(counts)](
              Moment& moment) -> absl::StatusOr<Value> {
            ASSIGN_OR_RETURN(const auto events, moment.EventsSoFar());
            const auto count = std::ranges::count_if(events, counts);
            return type == Type::kTruth ? Truth(count > 0)
                                        : Value(static_cast<double>(count));
          }};
}

absl::StatusOr<Term> BindDead(const Call& call) {
  ASSIGN_OR_RETURN(const EntityId id, EntityArgument(call));
  return EventCount(Type::kTruth, call, [id](const v1::Event& event) {
    return event.type() == v1::Event::TYPE_DEATH && event.entity() == id;
  });
}

absl::StatusOr<Term> BindFired(const Call& call) {
  ASSIGN_OR_RETURN(const Word name, OnlyArgument(call, "ambush"));
  if (call.vocabulary.has_scenario) {
    RETURN_IF_ERROR(CheckKnown("trigger", name,
                               NamesIn(call.vocabulary.statics.triggers())));
  }
  return EventCount(Type::kAny, call, [name](const v1::Event& event) {
    return event.type() == v1::Event::TYPE_TRIGGER &&
           event.subject() == name.text;
  });
}

absl::Status CheckObjective(const Word& name, const Vocabulary& vocabulary) {
  ASSIGN_OR_RETURN(const auto events, vocabulary.events());
  absl::Status known =
      CheckKnown("objective", name, ObjectiveNames(vocabulary.statics, events));
  if (known.ok() || !vocabulary.later_objective) return known;
  vocabulary.later_objective(name.text);
  return absl::OkStatus();
}

absl::StatusOr<Term> BindObjective(const Call& call) {
  // Indexed by v1::ObjectiveState.
  static constexpr std::array kStates = {"open", "done", "failed"};
  ASSIGN_OR_RETURN(const Word name, OnlyArgument(call, "hold"));
  RETURN_IF_ERROR(CheckObjective(name, call.vocabulary));
  Term term = OfScene(Type::kText, call, [name](const v1::Scene& scene) {
    for (const auto& objective : scene.overlay().gui().objectives()) {
      if (objective.name() != name.text) continue;
      // A game in another process can send any number.
      const auto state = static_cast<size_t>(objective.state());
      return state < kStates.size() ? ValueOf(kStates[state]) : Value();
    }
    return Value();
  });
  term.choices.assign(kStates.begin(), kStates.end());
  return term;
}

absl::StatusOr<Term> FieldTerm(const Word& word, const Vocabulary& vocabulary) {
  const absl::StatusOr<std::string> name = vocabulary.field(word.text);
  if (!name.ok()) return word.Blame(name.status());
  return Term{Type::kAny, word,
              [name = *name](Moment& moment) -> absl::StatusOr<Value> {
                ASSIGN_OR_RETURN(const auto text,
                                 FieldValue(moment.world(), name));
                return text ? ValueOf(*text) : Value();
              }};
}

absl::StatusOr<Term> BindField(const Call& call) {
  ASSIGN_OR_RETURN(const Word name, OnlyArgument(call, "variables.wave-2"));
  return FieldTerm(name, call.vocabulary);
}

using FunctionTable =
    std::map<std::string, absl::StatusOr<Term> (*)(const Call&)>;

FunctionTable AllFunctions() {
  return {{"alive", BindAlive},
          {"army", BindArmy},
          {"buildings", BindBuildings},
          {"count", BindCount},
          {"dead", BindDead},
          {"defeated", BindFate<v1::FATE_DEFEATED>},
          {"field", BindField},
          {"fired", BindFired},
          {"food", BindStock<&v1::Resources::food>},
          {"health", BindHealth},
          {"metal", BindStock<&v1::Resources::metal>},
          {"objective", BindObjective},
          {"stone", BindStock<&v1::Resources::stone>},
          {"units", BindUnits},
          {"won", BindFate<v1::FATE_WON>},
          {"wood", BindStock<&v1::Resources::wood>}};
}

}  // namespace

absl::StatusOr<Term> BindWord(const Word& word, const Vocabulary& vocabulary) {
  const std::string name = absl::AsciiStrToLower(word.text);
  if (name == "tick" || name == "time") {
    return Term{Type::kNumber, word, [](Moment& moment) {
                  return Value(static_cast<double>(moment.world().tick()));
                }};
  }
  if (name == "true" || name == "false") {
    return Constant(Type::kTruth, word, ValueOf(name));
  }
  const Value value = ValueOf(word.text);
  if (std::holds_alternative<double>(value)) {
    return Constant(Type::kNumber, word, value);
  }
  if (name.find(':') != std::string::npos) {
    // With the length of a tick unknown, no clock time has too many.
    const absl::StatusOr<Tick> tick =
        ParseTime(name, vocabulary.has_scenario ? vocabulary.tick_ms
                                                : kMaxTakeMilliseconds);
    if (!tick.ok()) return word.Blame(tick.status());
    return Constant(Type::kNumber, word, static_cast<double>(*tick));
  }
  if (name.find('.') != std::string::npos) return FieldTerm(word, vocabulary);
  return Constant(Type::kBareWord, word, value);
}

absl::StatusOr<Term> BindCall(const Call& call) {
  const FunctionTable functions = AllFunctions();
  const Word name = {absl::AsciiStrToLower(call.name.text), call.name.column};
  RETURN_IF_ERROR(CheckKnown("function", name, NamesIn(functions)));
  return functions.at(name.text)(call);
}

absl::Status UnknownName(const Word& word) {
  const FunctionTable functions = AllFunctions();
  if (functions.contains(word.text)) {
    return word.Blame(BadInput("{0} needs brackets: {0}(...)", word.text));
  }
  std::vector<std::string> known = NamesIn(functions);
  known.insert(known.end(), {"tick", "time"});
  return word.Blame(BadInput("unknown name {}{}", Quoted(word.text),
                             Suggestion(word.text, known)));
}

std::vector<std::string> ObjectiveNames(const v1::Scenario& statics,
                                        std::span<const v1::Event> events) {
  std::vector<std::string> names;
  for (const auto& entry : statics.triggers()) {
    for (const v1::Effect& effect : entry.second.effects()) {
      if (effect.has_objective()) names.push_back(effect.objective().name());
    }
  }
  for (const v1::Event& event : events) {
    if (event.type() == v1::Event::TYPE_OBJECTIVE) {
      names.push_back(event.subject());
    }
  }
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

absl::Status CheckKnown(std::string_view noun, const Word& word,
                        std::span<const std::string> known) {
  if (std::ranges::count(known, word.text) > 0) return absl::OkStatus();
  return word.Blame(BadInput("unknown {} {}{}", noun, Quoted(word.text),
                             Suggestion(word.text, known)));
}

absl::StatusOr<uint32_t> PlayerOf(const Word& word,
                                  const Vocabulary& vocabulary) {
  uint32_t number = 0;
  if (!absl::SimpleAtoi(word.text, &number)) {
    return word.Blame(BadInput("expected a player's number, but found {}",
                               Quoted(word.text)));
  }
  if (vocabulary.has_scenario) {
    RETURN_IF_ERROR(word.Blame(CheckPlayer(number, vocabulary.statics)));
  }
  return number;
}

}  // namespace retake::query
