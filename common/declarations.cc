#include "common/declarations.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/json/writer.h"
#include "common/scene_lookup.h"
#include "common/text.h"

namespace retake {
namespace {

std::string RangeAllowed(const v1::Parameter& parameter) {
  if (parameter.has_least() && parameter.has_most()) {
    return fmt::format(" from {} to {}", parameter.least(), parameter.most());
  }
  if (parameter.has_least()) {
    return fmt::format(" of at least {}", parameter.least());
  }
  return parameter.has_most() ? fmt::format(" of at most {}", parameter.most())
                              : "";
}

}  // namespace

bool Picks(const TemplatePicks& picks, const v1::Scenario& statics,
           const std::string& template_name) {
  const auto picked = [&picks](const std::string& word) {
    return std::find(picks.begin(), picks.end(), word) != picks.end();
  };
  if (picks.empty() || picked(template_name)) return true;
  const auto found = statics.templates().find(template_name);
  return found != statics.templates().end() &&
         std::ranges::any_of(found->second.classes(), picked);
}

std::vector<std::string> TemplatesPickedBy(const TemplatePicks& picks,
                                           const v1::Scenario& statics) {
  std::vector<std::string> names;
  for (const auto& [name, unused] : statics.templates()) {
    if (Picks(picks, statics, name)) names.push_back(name);
  }
  std::ranges::sort(names);
  return names;
}

std::string TemplateNameOf(const v1::Scene& scene, EntityId id) {
  for (const auto* objects : {&scene.entities(), &scene.nonentities()}) {
    const std::optional<int> row = RowOf(*objects, id);
    if (!row) continue;
    const auto found = scene.templates().find(objects->template_(*row));
    if (found != scene.templates().end()) return found->second.name();
  }
  return "";
}

std::vector<const v1::Parameter*> PropertiesOf(
    const v1::GameInfo& game, v1::Property::Holder holder,
    const v1::Scenario& statics, const std::string& template_name) {
  std::vector<const v1::Parameter*> parameters;
  for (const v1::Property& property : game.properties()) {
    if (property.holder() == holder &&
        (template_name.empty() ||
         Picks(property.templates(), statics, template_name))) {
      parameters.push_back(&property.parameter());
    }
  }
  return parameters;
}

const v1::OrderKind* FindOrderKind(const v1::GameInfo& game,
                                   std::string_view name) {
  for (const v1::OrderKind& kind : game.orders()) {
    if (kind.name() == name) return &kind;
  }
  return nullptr;
}

bool Takes(const v1::GameInfo& game, v1::Order::ActionCase action) {
  const auto* field = v1::Order::descriptor()->FindFieldByNumber(action);
  return field != nullptr &&
         std::ranges::count(game.standard_orders(), field->name()) > 0;
}

bool HasEconomy(const v1::GameInfo& game) {
  return Takes(game, v1::Order::kGather) || Takes(game, v1::Order::kBuild) ||
         Takes(game, v1::Order::kTrain) || Takes(game, v1::Order::kResearch);
}

std::vector<std::string> ChoicesOf(const v1::Parameter& parameter,
                                   const v1::Scenario& statics) {
  if (parameter.type() != v1::Parameter::TYPE_TEMPLATE) {
    return {parameter.choices().begin(), parameter.choices().end()};
  }
  return TemplatesPickedBy(parameter.choices(), statics);
}

std::string ValuesAllowed(const v1::Parameter& parameter) {
  const std::string choices =
      Printable(fmt::to_string(fmt::join(parameter.choices(), ", ")));
  switch (parameter.type()) {
    case v1::Parameter::TYPE_INTEGER:
      return "a whole number" + RangeAllowed(parameter);
    case v1::Parameter::TYPE_TEXT:
      return "a text";
    case v1::Parameter::TYPE_FLAG:
      return "true or false";
    case v1::Parameter::TYPE_CHOICE:
      return "one of " + choices;
    case v1::Parameter::TYPE_TEMPLATE:
      return choices.empty() ? "a template" : "a template (" + choices + ")";
    default:
      return "a number" + RangeAllowed(parameter);
  }
}

std::string ValueText(const v1::Value& value) {
  return value.has_text() ? Quoted(value.text()) : ToJson(value);
}

}  // namespace retake
