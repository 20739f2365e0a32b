#include "sim_server/game/declared_values.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "absl/strings/str_replace.h"
#include "common/declarations.h"
#include "common/json/writer.h"
#include "common/text.h"

namespace retake {
namespace {

bool NumberFits(const v1::Value& value, const v1::Parameter& parameter) {
  const double number = value.number();
  return value.has_number() && std::abs(number) <= kLargestValue &&
         (!parameter.has_least() || number >= parameter.least()) &&
         (!parameter.has_most() || number <= parameter.most()) &&
         (parameter.type() != v1::Parameter::TYPE_INTEGER ||
          number == std::trunc(number));
}

absl::Status CheckChoiceFits(const std::string& text,
                             const v1::Parameter& parameter,
                             const v1::Scenario& statics) {
  const std::vector<std::string> choices = ChoicesOf(parameter, statics);
  if (std::ranges::count(choices, text) > 0) return absl::OkStatus();
  return BadInput("{} is not {}{}", Quoted(text),
                  parameter.type() == v1::Parameter::TYPE_TEMPLATE
                      ? "a template that it takes"
                      : "one of its choices",
                  Suggestion(text, choices));
}

absl::Status OrderNotTaken(const std::string& name, const v1::GameInfo& game) {
  std::vector<std::string> taken;
  for (const std::string& standard : game.standard_orders()) {
    taken.push_back(absl::StrReplaceAll(standard, {{"_", "-"}}));
  }
  for (const v1::OrderKind& kind : game.orders()) taken.push_back(kind.name());
  return BadInput(
      "the game {} has no order {}; it takes {}", Quoted(game.rules().game()),
      Quoted(name),
      taken.empty() ? "none" : fmt::to_string(fmt::join(taken, ", ")));
}

void CheckAim(const v1::Order& order, const v1::OrderKind& kind,
              const Checker& check) {
  const auto agree = [&](bool wanted, bool given, std::string_view what) {
    if (wanted == given) return;
    check.Fail("", BadInput("the order {} {} {}", Quoted(kind.name()),
                            wanted ? "needs" : "cannot have", what));
  };
  agree(kind.to_entities(), !order.entities().empty(), "entities to take it");
  agree(kind.aim() == v1::OrderKind::AIM_PLACE, order.custom().has_at(),
        "a place");
  agree(kind.aim() == v1::OrderKind::AIM_ENTITY, order.custom().target() != 0,
        "a target");
}

void CheckArguments(const NamedValues& given, const v1::OrderKind& kind,
                    const v1::Scenario& statics, const Checker& check) {
  std::vector<std::string> known;
  for (const v1::Parameter& argument : kind.arguments()) {
    known.push_back(argument.name());
  }
  for (const auto& [name, unused] : given) {
    if (std::ranges::count(known, name) > 0) continue;
    check.Fail(
        "", BadInput("the order {} has no argument {}{}", Quoted(kind.name()),
                     Quoted(name), Suggestion(name, known)));
  }
  for (const v1::Parameter& argument : kind.arguments()) {
    const std::string& name = argument.name();
    if (given.contains(name)) {
      check.Fail(name, CheckValueFits(given.at(name), argument, statics));
    } else if (!argument.has_default_value()) {
      check.Fail("", BadInput("the order {} needs the argument {}: {}",
                              Quoted(kind.name()), Quoted(name),
                              ValuesAllowed(argument)));
    }
  }
}

}  // namespace

void CheckValuesAreSafe(const NamedValues& values, bool may_be_empty,
                        const Checker& check) {
  for (const auto& [name, value] : values) {
    check.Name(name);
    check.Require(may_be_empty || value.kind_case() != v1::Value::KIND_NOT_SET,
                  name, "must be a number, a text, true or false");
    check.Range(name, value.number(), -kLargestValue, kLargestValue);
  }
}

absl::Status CheckValueFits(const v1::Value& value,
                            const v1::Parameter& parameter,
                            const v1::Scenario& statics) {
  bool fits = false;
  switch (parameter.type()) {
    case v1::Parameter::TYPE_CHOICE:
    case v1::Parameter::TYPE_TEMPLATE:
      if (!value.has_text()) break;
      return CheckChoiceFits(value.text(), parameter, statics);
    case v1::Parameter::TYPE_TEXT:
      fits = value.has_text();
      break;
    case v1::Parameter::TYPE_FLAG:
      fits = value.has_flag();
      break;
    default:
      fits = NumberFits(value, parameter);
  }
  if (fits) return absl::OkStatus();
  return BadInput("must be {}, not {}", ValuesAllowed(parameter),
                  ValueText(value));
}

absl::Status CheckPropertyFits(const PropertyUse& use, const v1::GameInfo& game,
                               const v1::Scenario& statics) {
  std::vector<std::string> known;
  for (const v1::Parameter* parameter :
       PropertiesOf(game, use.holder, statics, use.template_name)) {
    if (parameter->name() == use.name) {
      return CheckValueFits(use.value, *parameter, statics);
    }
    known.push_back(parameter->name());
  }
  std::string whom = "a " + EnumName(use.holder);
  if (use.holder == v1::Property::HOLDER_ENTITY) {
    whom = use.template_name.empty()
               ? "an entity"
               : "an entity of " + Quoted(use.template_name);
  } else if (use.holder == v1::Property::HOLDER_TEMPLATE) {
    whom = "the template " + Quoted(use.template_name);
  }
  return BadInput("the game declares no property {} for {}{}", Quoted(use.name),
                  whom, Suggestion(use.name, known));
}

absl::Status CheckInterventionFits(const v1::WorldEdit& edit,
                                   const v1::Scene& scene,
                                   const v1::GameInfo& game,
                                   const v1::Scenario& statics) {
  const v1::Entity& added = edit.add().entity();
  const std::string template_name =
      edit.has_add() ? added.template_()
                     : TemplateNameOf(scene, edit.update().id());
  for (const auto& [name, value] :
       edit.has_add() ? added.properties() : edit.update().properties()) {
    if (value.kind_case() == v1::Value::KIND_NOT_SET) continue;
    RETURN_IF_ERROR(At("properties." + Printable(name),
                       CheckPropertyFits({v1::Property::HOLDER_ENTITY,
                                          template_name, name, value},
                                         game, statics)));
  }
  return absl::OkStatus();
}

absl::Status CheckOrderIsDeclared(const v1::Order& order,
                                  const v1::GameInfo& game,
                                  const v1::Scenario& statics) {
  if (!order.has_custom()) {
    const auto* action =
        v1::Order::descriptor()->FindFieldByNumber(order.action_case());
    if (action == nullptr || Takes(game, order.action_case())) {
      return absl::OkStatus();
    }
    return OrderNotTaken(absl::StrReplaceAll(action->name(), {{"_", "-"}}),
                         game);
  }
  const v1::OrderKind* kind = FindOrderKind(game, order.custom().name());
  if (kind == nullptr) return OrderNotTaken(order.custom().name(), game);
  absl::Status status;
  CheckAim(order, *kind, Checker(status));
  CheckArguments(order.custom().arguments(), *kind, statics, Checker(status));
  return status;
}

}  // namespace retake
