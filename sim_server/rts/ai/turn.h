#ifndef SIM_SERVER_RTS_AI_TURN_H_
#define SIM_SERVER_RTS_AI_TURN_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>

#include "sim_server/rts/ai/assets.h"
#include "sim_server/rts/ai/command.h"

namespace retake::rts::ai {

// Shares out a stock among wishes, which come in order of urgency.
class Budget {
 public:
  explicit Budget(const Amounts& stock) : left_(stock) {}

  bool Covers(const Amounts& cost) const {
    return std::equal(cost.begin(), cost.end(), left_.begin(),
                      std::less_equal());
  }
  // Returns whether it can be paid now. If not, later wishes cannot have what
  // has been saved towards it.
  bool Claim(const Amounts& cost) {
    const bool covered = Covers(cost);
    for (size_t i = 0; i < cost.size(); ++i) {
      left_[i] -= std::min(left_[i], cost[i]);
    }
    Expect(cost);
    return covered;
  }
  // Notes an expense to come, for the gatherers to provide for.
  void Expect(const Amounts& cost) {
    for (size_t i = 0; i < cost.size(); ++i) demand_[i] += cost[i];
  }
  uint64_t demand(size_t resource) const { return demand_[resource]; }

 private:
  Amounts left_;
  std::array<uint64_t, 4> demand_ = {};
};

// What the parts of the AI share while one player thinks.
struct Turn {
  Context& context;
  Command& command;
  Assets assets;
  Budget budget;
  // Whether enemies are among its buildings.
  bool threatened = false;
  // A foundation has changed the map, so no second one is planned.
  bool founded = false;
};

inline void SetPlace(v1::Place& place, Point point) {
  place.set_x(FromThousandths(point.x));
  place.set_z(FromThousandths(point.z));
}

}  // namespace retake::rts::ai

#endif  // SIM_SERVER_RTS_AI_TURN_H_
