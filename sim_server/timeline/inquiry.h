#ifndef SIM_SERVER_TIMELINE_INQUIRY_H_
#define SIM_SERVER_TIMELINE_INQUIRY_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "retake/v1/questions.pb.h"
#include "sim_server/timeline/frozen_take.h"

namespace retake {

// One question's view of a take: its states and events, and what the times and
// names that a person gives stand for in it.
class Inquiry {
 public:
  // Inclusive.
  struct Ticks {
    Tick from;
    Tick to;
  };

  Inquiry(FrozenTake& take, Tick playhead, Pulse pulse)
      : take_(take), playhead_(playhead), pulse_(std::move(pulse)) {}

  const FrozenTake& take() const { return take_; }
  Tick playhead() const { return playhead_; }
  uint32_t tick_ms() const { return take_.game().info().rules().tick_ms(); }

  absl::StatusOr<Ticks> Within(const v1::TickRange& range) const;
  // Valid until the next call of any method.
  absl::StatusOr<const World*> WorldAt(Tick tick);
  // Those of the whole take.
  absl::StatusOr<std::span<const v1::Event>> Events();

  // An entity that the scenario has or the take ever had.
  absl::StatusOr<EntityId> Entity(std::string_view reference);
  // The full name of a field that has a value at some tick. An entity's field
  // may be given as "hero.task".
  absl::StatusOr<std::string> Field(std::string_view name);
  // The fields at or under `name` in each of the states of `ticks`, of which
  // one must have some. An entity's are all those that are filed under its id.
  absl::StatusOr<std::vector<std::vector<v1::Field>>> Fields(
      std::string_view name, std::span<const Tick> ticks);

 private:
  absl::Status CheckTick(Tick tick) const;
  // "tick 450 (0:45)".
  std::string When(Tick tick) const;
  absl::StatusOr<EntityId> ResolveQuickly(std::string_view reference);
  // Spells out "hero" and "hero.task". Any other name stays as it is.
  absl::StatusOr<std::string> Expanded(std::string_view name);
  // The fields under `name` at a tick that has any, if there is one.
  absl::StatusOr<std::vector<v1::Field>> AtAnyTick(std::string_view name);
  absl::StatusOr<std::vector<v1::Field>> FieldsAt(Tick tick,
                                                  std::string_view name);
  absl::Status UnknownField(std::string_view name, std::string_view when,
                            std::span<const Tick> ticks);

  FrozenTake& take_;
  Tick playhead_;
  Pulse pulse_;
  std::optional<std::vector<v1::Event>> events_;
};

}  // namespace retake

#endif  // SIM_SERVER_TIMELINE_INQUIRY_H_
