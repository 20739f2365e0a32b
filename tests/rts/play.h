#ifndef TESTS_RTS_PLAY_H_
#define TESTS_RTS_PLAY_H_

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sim_server/game/game.h"
#include "sim_server/rts/examples/generation.h"
#include "sim_server/rts/state/state.h"
#include "tests/support/status_matchers.h"

namespace retake::rts {

const Game& TheGame();
RevisionPtr Admitted(const v1::Scenario& scenario);

// A flat map, 128 m a side, whose water is 2 m below the ground.
v1::Scenario Meadow();
EntityId Put(v1::Scenario& scenario, std::string_view template_name,
             uint32_t player, int x, int z, int degrees = 0);
// A block of spearmen, five abreast, from this place to the north-east.
std::vector<EntityId> PutSquad(v1::Scenario& scenario, uint32_t player, int x,
                               int z, int count);
v1::Entity& Authored(v1::Scenario& scenario, EntityId id);
void Delete(v1::Scenario& scenario, EntityId id);
v1::Template& TemplateOf(v1::Scenario& scenario, const std::string& name);
// Sets the corners within a rectangle of metres, edges included.
void SetHeights(v1::Scenario& scenario, int west, int south, int east,
                int north, int32_t height_mm);

v1::Order Move(const std::vector<EntityId>& units, double x, double z);
v1::Order AttackMove(const std::vector<EntityId>& units, double x, double z);
v1::Order Attack(const std::vector<EntityId>& units, EntityId target);
// Reads an edit from Protobuf's text format.
v1::WorldEdit EditFrom(const std::string& text);

// The example, and the order that sends player 1's army over the ford.
struct Assault {
  v1::Scenario scenario;
  v1::Order order;
};
const Assault& AssaultOnTheFord();

// A world under test, and what it has reported.
struct Play {
  explicit Play(const v1::Scenario& scenario);

  // Gives the order in the next step.
  void Give(const v1::Order& order);
  void Run(Tick ticks);
  void Intervene(const std::string& edit);
  void Patch(const v1::Scenario& scenario);

  uint64_t Hash() const { return Must(world->Hash()); }
  State Snapshot() const;
  std::map<std::string, std::string> Fields() const;
  bool Has(EntityId id) const;
  Point PlaceOf(EntityId id) const;
  // In thousandths, as drawn.
  uint32_t HealthOf(EntityId id) const;
  // Whether no unit has a task, a target or a gait.
  bool AllIdle() const;

  RevisionPtr revision;
  ReadLog reads;
  std::vector<v1::Event> events;
  std::vector<v1::Input> orders;
  std::unique_ptr<World> world;
};

MATCHER_P3(IsNear, x, z, metres, "") {
  *result_listener << "which is " << AsPlace::Text(arg);
  return Within(arg, PointAt(x, z), Thousandths(metres));
}

}  // namespace retake::rts

#endif  // TESTS_RTS_PLAY_H_
