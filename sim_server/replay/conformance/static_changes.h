#ifndef SIM_SERVER_REPLAY_CONFORMANCE_STATIC_CHANGES_H_
#define SIM_SERVER_REPLAY_CONFORMANCE_STATIC_CHANGES_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "sim_server/game/dice.h"
#include "sim_server/game/game.h"

namespace retake::conformance {

// As `retake set PATH JSON` would make it.
struct StaticChange {
  std::string path;
  std::string json;
};

enum class ChangeKind : uint8_t { kRaise, kLower, kAdd, kRemove };

// A change of that kind for each value of `statics` that can take one. They can
// be made together, in their order.
std::vector<StaticChange> ListStaticChanges(const v1::Scenario& statics,
                                            const v1::GameInfo& info,
                                            ChangeKind kind, Dice& dice);

}  // namespace retake::conformance

#endif  // SIM_SERVER_REPLAY_CONFORMANCE_STATIC_CHANGES_H_
