#include "editor_client/model/tools/declared_orders.h"

#include <algorithm>

#include "common/declarations.h"
#include "editor_client/model/tools/orders.h"

namespace retake::tools {

std::vector<const v1::OrderKind*> DeclaredOrdersFor(
    const Editor& editor, const std::set<std::string>& template_names) {
  std::vector<const v1::OrderKind*> kinds;
  for (const v1::OrderKind& kind : editor.game.info().orders()) {
    const auto takes = [&](const std::string& name) {
      return Picks(kind.templates(), editor.outline.settings(), name);
    };
    if (!kind.to_entities() || std::ranges::any_of(template_names, takes)) {
      kinds.push_back(&kind);
    }
  }
  return kinds;
}

Objects TakersOf(const Editor& editor, const v1::OrderKind& kind) {
  if (!kind.to_entities()) return {};
  Objects takers = OwnSelected(editor);
  std::erase_if(takers, [&](const Object& object) {
    return !Picks(kind.templates(), editor.outline.settings(),
                  object.template_name);
  });
  return takers;
}

std::string TemplatePlaced(const v1::OrderKind& kind,
                           const v1::Order::Custom& order) {
  for (const v1::Parameter& argument : kind.arguments()) {
    const auto given = order.arguments().find(argument.name());
    if (argument.type() == v1::Parameter::TYPE_TEMPLATE &&
        given != order.arguments().end()) {
      return given->second.text();
    }
  }
  return "";
}

}  // namespace retake::tools
