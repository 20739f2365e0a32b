#include "sim_server/game/declarations.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "common/declarations.h"
#include "common/text.h"
#include "sim_server/game/declared_values.h"

namespace retake {
namespace {

// It becomes a step of a path, and an option of the command line.
void CheckDeclaredName(const std::string& name, std::set<std::string>& taken,
                       const Checker& check) {
  constexpr size_t kLongest = 64;
  const auto allowed = [](char letter) {
    return absl::ascii_islower(letter) || absl::ascii_isdigit(letter) ||
           letter == '_';
  };
  if (name.empty() || name.size() > kLongest || !absl::ascii_islower(name[0]) ||
      !std::ranges::all_of(name, allowed)) {
    check.Fail("name", BadInput("{} must be a lower-case letter, and up to {} "
                                "more, digits or underscores",
                                Quoted(name), kLongest - 1));
  }
  if (!taken.insert(name).second) {
    check.Fail("name", BadInput("{} is declared twice", Quoted(name)));
  }
}

void CheckParameter(const v1::Parameter& parameter, const v1::GameInfo& game,
                    const Checker& check) {
  check.Require(v1::Parameter::Type_IsValid(parameter.type()), "type",
                "unknown type");
  check.Range("least", parameter.least(), -kLargestValue, kLargestValue);
  check.Range("most", parameter.most(),
              parameter.has_least() && parameter.has_most() ? parameter.least()
                                                            : -kLargestValue,
              kLargestValue);
  check.Require(parameter.type() != v1::Parameter::TYPE_CHOICE ||
                    !parameter.choices().empty(),
                "choices", "a choice needs some");
  if (parameter.has_default_value()) {
    check.Fail("default_value", CheckValueFits(parameter.default_value(),
                                               parameter, game.built_in()));
  }
}

void CheckProperties(const v1::GameInfo& game, const Checker& check) {
  std::map<int, std::set<std::string>> names;
  for (int i = 0; i < game.properties_size(); ++i) {
    const v1::Property& property = game.properties(i);
    const Checker own = check.Within("properties").Within(i);
    own.Require(v1::Property::Holder_IsValid(property.holder()), "holder",
                "unknown holder");
    own.Require(property.templates().empty() ||
                    property.holder() == v1::Property::HOLDER_TEMPLATE ||
                    property.holder() == v1::Property::HOLDER_ENTITY,
                "templates", "only templates and entities are picked by these");
    CheckDeclaredName(property.parameter().name(), names[property.holder()],
                      own.Within("parameter"));
    CheckParameter(property.parameter(), game, own.Within("parameter"));
  }
  for (const auto& [template_name, built_in] : game.built_in().templates()) {
    for (const auto& [name, value] : built_in.properties()) {
      check.Fail(fmt::format("built_in.templates.{}.properties.{}",
                             template_name, name),
                 CheckPropertyFits({v1::Property::HOLDER_TEMPLATE,
                                    template_name, name, value},
                                   game, game.built_in()));
    }
  }
}

void CheckStandardOrders(const v1::GameInfo& game, const Checker& check) {
  const auto& actions = *v1::Order::descriptor()->oneof_decl(0);
  std::vector<std::string> known;
  known.reserve(actions.field_count());
  for (int i = 0; i < actions.field_count(); ++i) {
    known.push_back(actions.field(i)->name());
  }
  std::erase(known, "custom");
  for (const std::string& name : game.standard_orders()) {
    if (std::ranges::count(known, name) > 0) continue;
    check.Fail("standard_orders", BadInput("unknown order {}{}", Quoted(name),
                                           Suggestion(name, known)));
  }
}

void CheckOrderKinds(const v1::GameInfo& game, const Checker& check) {
  std::set<std::string> names(game.standard_orders().begin(),
                              game.standard_orders().end());
  for (int i = 0; i < game.orders_size(); ++i) {
    const v1::OrderKind& kind = game.orders(i);
    const Checker own = check.Within("orders").Within(i);
    CheckDeclaredName(kind.name(), names, own);
    own.Require(v1::OrderKind::Aim_IsValid(kind.aim()), "aim", "unknown aim");
    own.Require(kind.to_entities() || kind.templates().empty(), "templates",
                "these need to_entities");
    std::set<std::string> arguments;
    for (int j = 0; j < kind.arguments_size(); ++j) {
      const Checker argument = own.Within("arguments").Within(j);
      CheckDeclaredName(kind.arguments(j).name(), arguments, argument);
      CheckParameter(kind.arguments(j), game, argument);
    }
  }
}

}  // namespace

absl::Status CheckDeclarations(const v1::GameInfo& game) {
  absl::Status status;
  const Checker check(status);
  CheckProperties(game, check);
  CheckStandardOrders(game, check);
  CheckOrderKinds(game, check);
  return status;
}

}  // namespace retake
