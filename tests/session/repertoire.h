#ifndef TESTS_SESSION_REPERTOIRE_H_
#define TESTS_SESSION_REPERTOIRE_H_

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim_server/game/dice.h"
#include "sim_server/session/workspace.h"

namespace retake {

// What random sequences of commands can do in one game.
struct Repertoire {
  // Two squads of the built-in game, within each other's reach.
  static Repertoire OfSkirmish();
  // The same squads, in a game that takes no orders.
  static Repertoire OfWalkers();
  // The game's first example, with inputs made from its declarations.
  static Repertoire OfTowerDefence(const Game& game);

  v1::Scenario scenario;
  // Paths, each with the values that it takes turns at.
  std::vector<std::pair<std::string, std::vector<std::string>>> statics;
  std::function<std::optional<v1::Order>(Workspace&, Dice&)> order;
  std::function<v1::WorldEdit(Workspace&, Dice&)> edit;
};

}  // namespace retake

#endif  // TESTS_SESSION_REPERTOIRE_H_
