#ifndef EDITOR_CLIENT_MODEL_TOOLS_DECLARED_ORDERS_H_
#define EDITOR_CLIENT_MODEL_TOOLS_DECLARED_ORDERS_H_

#include <set>
#include <string>
#include <vector>

#include "editor_client/model/tools/objects.h"

// The orders that a game declares for itself.
namespace retake::tools {

// Those of the player alone, and those that one of the templates takes.
std::vector<const v1::OrderKind*> DeclaredOrdersFor(
    const Editor& editor, const std::set<std::string>& template_names);

// The player's selected objects that take it.
Objects TakersOf(const Editor& editor, const v1::OrderKind& kind);

// The template that an order aimed at a place would seem to put there, if any.
std::string TemplatePlaced(const v1::OrderKind& kind,
                           const v1::Order::Custom& order);

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_DECLARED_ORDERS_H_
