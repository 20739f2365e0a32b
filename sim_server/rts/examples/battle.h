#ifndef SIM_SERVER_RTS_EXAMPLES_BATTLE_H_
#define SIM_SERVER_RTS_EXAMPLES_BATTLE_H_

#include <cstdint>
#include <vector>

#include "retake/v1/input.pb.h"
#include "retake/v1/scenario.pb.h"

namespace retake::rts {

struct BattleSize {
  // Of both players together.
  uint32_t units = 0;
  uint32_t trees = 0;
  // Multiplies the units' health, to make the battle last.
  uint32_t toughness = 1;
  // The map is larger if the units and trees need it.
  uint32_t least_tiles = 32;
};

struct Battle {
  v1::Scenario scenario;
  // For tick 0: each company attack-moves through the one that it faces.
  std::vector<v1::Input> orders;
};

// Pairs of mixed companies face each other on flat land, so the density is the
// same at every size. The trees stand round the field, and leave the map's
// corners free. The size must be within the scenario limits.
Battle MakeBattle(const BattleSize& size);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_EXAMPLES_BATTLE_H_
