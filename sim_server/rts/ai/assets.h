#ifndef SIM_SERVER_RTS_AI_ASSETS_H_
#define SIM_SERVER_RTS_AI_ASSETS_H_

#include <cstdint>
#include <vector>

#include "sim_server/rts/ai/command.h"
#include "sim_server/rts/systems/context.h"

namespace retake::rts::ai {

// What a template is good for.
bool IsSoldier(const Stats& unit);
bool CanWork(const Stats& unit);
inline bool IsWorker(const Stats& unit) {
  return CanWork(unit) && !IsSoldier(unit);
}
// All resources count alike.
uint64_t PriceOf(const Stats& stats);

// One of the player's units. Orders move no unit's row.
struct Member {
  Row row;
  EntityId id;
  Point place;
  const Stats* stats;
};

// One of the player's buildings.
struct Holding {
  EntityId id;
  Point place;
  const Stats* stats;
  bool finished;
};

// What a player has at the start of a turn. Units and buildings are in order of
// id, and those that it shuns are left out.
struct Assets {
  PlayerNumber player = kNature;
  std::vector<Member> soldiers;
  // Those who can work and are not needed for fighting, soldiers included.
  std::vector<Member> hands;
  std::vector<Holding> buildings;
  // What its hands know how to build.
  std::vector<const Stats*> buildable;
  // Its chief building or, with none, one of its units.
  Point home;
  // These count what is queued or being built.
  uint32_t workers = 0;
  uint32_t population = 0;
  uint32_t housing = 0;
};

Assets AssetsOf(Context& context, const Command& command, PlayerNumber player);

// The units that a building could train with the player's technologies.
std::vector<const Stats*> TrainableAt(Context& context, PlayerNumber player,
                                      const Stats& building);
bool TrainsAny(Context& context, PlayerNumber player, const Stats& building,
               bool (*wanted)(const Stats&));

inline bool IsIdle(const Context& context, const Member& member) {
  const Units& units = context.state.units;
  return units.task[member.row] == Task::kIdle && units.target[member.row] == 0;
}

}  // namespace retake::rts::ai

#endif  // SIM_SERVER_RTS_AI_ASSETS_H_
