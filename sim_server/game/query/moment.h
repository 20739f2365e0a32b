#ifndef SIM_SERVER_GAME_QUERY_MOMENT_H_
#define SIM_SERVER_GAME_QUERY_MOMENT_H_

#include <functional>
#include <optional>
#include <span>
#include <utility>

#include "sim_server/game/game.h"

namespace retake::query {

// Gives the events of a whole run, by tick. It is called often, so it keeps
// what it has fetched.
using EventSource = std::function<absl::StatusOr<std::span<const v1::Event>>()>;

// One tick of a run, as a condition sees it. Nothing is fetched unless it is
// asked for.
class Moment {
 public:
  Moment(const World& world, EventSource events)
      : world_(world), events_(std::move(events)) {}

  const World& world() const { return world_; }
  absl::StatusOr<const v1::Scene*> Scene();
  absl::StatusOr<std::span<const v1::Event>> EventsSoFar() const;

 private:
  const World& world_;
  EventSource events_;
  std::optional<v1::Scene> scene_;
};

// The value of the field of exactly this name, if the world has one.
absl::StatusOr<std::optional<std::string>> FieldValue(const World& world,
                                                      std::string_view name);

}  // namespace retake::query

#endif  // SIM_SERVER_GAME_QUERY_MOMENT_H_
