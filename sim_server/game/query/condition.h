#ifndef SIM_SERVER_GAME_QUERY_CONDITION_H_
#define SIM_SERVER_GAME_QUERY_CONDITION_H_

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "common/ids.h"
#include "retake/v1/scenario.pb.h"
#include "sim_server/game/query/moment.h"
#include "sim_server/game/query/scanner.h"

// The language of docs/questions.md.
namespace retake::query {

// What the names in a condition may stand for.
struct Vocabulary {
  // Must outlive the condition.
  const v1::Scenario& statics;
  uint32_t tick_ms;
  // For the objectives that only scripts name.
  EventSource events;
  std::function<absl::StatusOr<EntityId>(std::string_view)> entity;
  // The full name of a field that has a value at some time.
  std::function<absl::StatusOr<std::string>(std::string_view)> field;
  // If set, it takes the objectives that are not known so far, in place of an
  // error.
  std::function<void(std::string_view)> later_objective = nullptr;
  // If not, any player, trigger, template or region passes, and the condition
  // must not be evaluated.
  bool has_scenario = true;
};

using Condition = std::function<absl::StatusOr<bool>(Moment&)>;

// Checks every name, so that a slip cannot pass for "never". Errors start with
// the column.
absl::StatusOr<Condition> Compile(std::string_view text,
                                  const Vocabulary& vocabulary);

// Reads a condition within a longer text, and leaves `scanner` after it.
absl::StatusOr<Condition> CompilePart(Scanner& scanner,
                                      const Vocabulary& vocabulary);

absl::Status CheckPlayer(uint32_t number, const v1::Scenario& statics);

}  // namespace retake::query

#endif  // SIM_SERVER_GAME_QUERY_CONDITION_H_
