#ifndef SIM_SERVER_GAME_REMOTE_ANSWERS_H_
#define SIM_SERVER_GAME_REMOTE_ANSWERS_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "retake/v1/game.pb.h"
#include "sim_server/game/game.h"

// Nothing that a game answers is trusted before it has passed through here.
namespace retake {

// Blames the game's answer to `call` for `fault`, if that is an error.
absl::Status AsNonsense(std::string_view call, const absl::Status& fault);

// An error that the game gave, with a code that means the same to Retake.
absl::Status GameError(std::string_view call, int code,
                       std::string_view message);

// The error in `effects`, if there is one.
absl::Status FailureOf(std::string_view call, const v1::Effects& effects);

// A message of the game's, as UTF-8 of a bearable length.
std::string GameText(std::string_view text);

absl::Status CheckDescription(const v1::GameInfo& info);

// The ticks whose states a call can affect.
struct Affected {
  Tick first;
  Tick last;
};

// Adds the reads and events to `report`. A game that logs no reads has read
// everything, and so has one that names a key which stands for nothing.
absl::Status TakeEffects(v1::Effects& effects, Affected ticks, bool logs_reads,
                         const Report& report);

// Sorted, and only those at or under `name`.
absl::StatusOr<std::vector<v1::Field>> TakeFields(v1::StateFields list,
                                                  std::string_view name);

}  // namespace retake

#endif  // SIM_SERVER_GAME_REMOTE_ANSWERS_H_
