#ifndef SIM_SERVER_GAME_RANDOM_INPUTS_H_
#define SIM_SERVER_GAME_RANDOM_INPUTS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim_server/game/dice.h"
#include "sim_server/game/game.h"

namespace retake {

// Seeded inputs for any game, made from what it declares and what a world looks
// like. They are well formed, and most can be carried out.
class RandomInputs {
 public:
  // `info` outlives it.
  RandomInputs(const v1::GameInfo& info, RevisionPtr revision, uint64_t seed);

  // The names of the standard orders, and then of the game's own.
  std::vector<std::string> OrderKinds() const;

  // Empty if nothing in `scene` can take such an order.
  std::optional<v1::Order> Order(const v1::Scene& scene);
  std::optional<v1::Order> OrderOfKind(const std::string& kind,
                                       const v1::Scene& scene);

  // Suits both scopes, but may name an entity that was spawned in play.
  v1::WorldEdit Edit(const v1::Scene& scene);

 private:
  struct Figure {
    EntityId id;
    uint32_t player;
    std::string name;
    const v1::Template* type;
  };
  using Figures = std::vector<Figure>;

  const v1::Scenario& statics() const { return revision_->unlogged_statics(); }
  Figures FiguresOf(const v1::Scene& scene) const;
  v1::Place Somewhere(const v1::Scene& scene);
  // Gives the order to some of one player's `able`, and returns the first.
  Figure Address(const Figures& able, v1::Order& order);
  std::optional<v1::Order> Standard(const std::string& kind,
                                    const v1::Scene& scene);
  std::optional<v1::Order> Custom(const v1::OrderKind& kind,
                                  const v1::Scene& scene);
  void Update(const Figure& figure, const v1::Scene& scene,
              v1::WorldEdit::Update& update);

  const v1::GameInfo& info_;
  RevisionPtr revision_;
  std::vector<uint32_t> players_;
  Dice dice_;
};

}  // namespace retake

#endif  // SIM_SERVER_GAME_RANDOM_INPUTS_H_
