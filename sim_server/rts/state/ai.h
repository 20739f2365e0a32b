#ifndef SIM_SERVER_RTS_STATE_AI_H_
#define SIM_SERVER_RTS_STATE_AI_H_

#include <array>
#include <cstdint>
#include <vector>

#include "common/ids.h"
#include "common/units.h"
#include "sim_server/rts/state/quantities.h"

// All that the AI remembers. It works out the rest afresh each time it thinks.
namespace retake::rts {

// The AI players that have attacked.
struct AiPlayers {
  // The player's number.
  std::vector<uint64_t> id;
  // How many waves it has sent, and when it sent the last.
  std::vector<uint32_t> waves;
  std::vector<Tick> wave_at;

  static void Columns(auto&& visit) {
    visit("id", &AiPlayers::id, AsId{});
    visit("waves", &AiPlayers::waves, AsNumber{});
    visit("wave_at", &AiPlayers::wave_at, AsNumber{});
  }
};

enum class Duty : uint8_t { kGather, kBuild, kDefend, kRaid };
inline constexpr std::array kDutyNames = {"gather", "build", "defend", "raid"};

// What the AI last sent each unit to do.
struct AiErrands {
  // The unit's.
  std::vector<EntityId> id;
  std::vector<PlayerNumber> player;
  std::vector<Duty> duty;
  // What it was to use up, finish or destroy. 0 if it was sent to a place.
  std::vector<EntityId> object;

  static void Columns(auto&& visit) {
    visit("id", &AiErrands::id, AsId{});
    visit("player", &AiErrands::player, AsPlayer{});
    visit("duty", &AiErrands::duty, AsOneOf<kDutyNames>{});
    visit("object", &AiErrands::object, AsId{});
  }
};

// What an AI player leaves alone for a while.
struct AiPauses {
  // A hash of the player, and of an entity or a kind of decision.
  std::vector<uint64_t> id;
  std::vector<Tick> until;

  static void Columns(auto&& visit) {
    visit("id", &AiPauses::id, AsId{});
    visit("until", &AiPauses::until, AsNumber{});
  }
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_STATE_AI_H_
