#ifndef EDITOR_CLIENT_MODEL_TOOLS_ORDERS_H_
#define EDITOR_CLIENT_MODEL_TOOLS_ORDERS_H_

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "editor_client/model/tools/objects.h"

// What a player can ask of the selection. The server judges the orders.
namespace retake::tools {

// The part of the selection that the chosen player owns.
Objects OwnSelected(const Editor& editor);

// Gives it for the chosen player.
void GiveOrder(Editor& editor, v1::Order order, const Objects& takers);

// What a right click on `target` most likely means for `unit`. Empty if it is
// only to go there.
std::optional<v1::Order> OrderOn(const Editor& editor, const Object& unit,
                                 const Object& target);

// Something on the templates' lists of what to build, train and research.
struct Offer {
  enum class Kind { kBuild, kTrain, kResearch };

  Kind kind;
  std::string name;
  std::string title;
  std::string description;
  // Before any technology's discount.
  v1::Resources cost;
  // Titles of the prerequisites that the player lacks.
  std::vector<std::string> lacks = {};
};
// `makers` are names of templates.
std::vector<Offer> OffersOf(const Editor& editor,
                            const std::set<std::string>& makers);
// The player's selected objects that list it.
Objects TakersOf(const Editor& editor, Offer::Kind kind,
                 const std::string& name);

// As the scene has the chosen player now.
const v1::Player& CurrentPlayer(const Editor& editor);
std::string TitleOf(const Editor& editor, const v1::Job& job);

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_ORDERS_H_
