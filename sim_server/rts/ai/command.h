#ifndef SIM_SERVER_RTS_AI_COMMAND_H_
#define SIM_SERVER_RTS_AI_COMMAND_H_

#include <cstdint>
#include <optional>
#include <span>

#include "retake/v1/input.pb.h"
#include "sim_server/rts/systems/context.h"

namespace retake::rts::ai {

// A kind of decision that can be put off.
enum class Decision : uint8_t {
  kBuild,
  kSeek,
  kEmploy,
  kRebalance,
  kResearch,
  kWave,
  kMarch,
  kDefend
};

// How one AI player acts: it gives orders, remembers what they were for, and
// keeps track of what it is leaving alone.
class Command {
 public:
  Command(Context& context, PlayerNumber player)
      : context_(context), player_(player) {}

  // Forgets errands that have ended and pauses that are over. An object is
  // shunned if it is still there after its unit has given up.
  void Review();

  // Subjects that refuse are shunned. Returns whether all obeyed.
  bool Give(v1::Order order, std::span<const EntityId> subjects);
  bool Send(const v1::Order& order, std::span<const EntityId> units, Duty duty,
            EntityId object);
  std::optional<Duty> DutyOf(EntityId unit) const;
  void Release(EntityId unit);

  void Shun(EntityId entity);
  bool Shuns(EntityId entity) const;
  // `detail` tells apart decisions of one kind.
  void PutOff(Decision decision, uint64_t detail, Tick seconds);
  bool IsPutOff(Decision decision, uint64_t detail) const;

 private:
  uint64_t PauseId(uint64_t subject) const;
  void Pause(uint64_t subject, Tick seconds);
  bool IsUnfinished(Duty duty, EntityId object) const;

  Context& context_;
  PlayerNumber player_;
};

}  // namespace retake::rts::ai

#endif  // SIM_SERVER_RTS_AI_COMMAND_H_
