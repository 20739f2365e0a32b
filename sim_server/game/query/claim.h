#ifndef SIM_SERVER_GAME_QUERY_CLAIM_H_
#define SIM_SERVER_GAME_QUERY_CLAIM_H_

#include <cstdint>
#include <string_view>

#include "sim_server/game/query/condition.h"

namespace retake::query {

// A compiled expectation: what a condition must do within a window of ticks.
struct Claim {
  enum class Mood : uint8_t { kEventually, kAlways, kNever };

  Mood mood = Mood::kEventually;
  // No word gave the mood, and no time the start.
  bool implied = false;
  Condition condition;
  // Both are included.
  Tick first = 0;
  Tick last = 0;
};

// `end` is the recording's last tick. Errors start with the column.
absl::StatusOr<Claim> CompileClaim(std::string_view text,
                                   const Vocabulary& vocabulary, Tick end);

}  // namespace retake::query

#endif  // SIM_SERVER_GAME_QUERY_CLAIM_H_
