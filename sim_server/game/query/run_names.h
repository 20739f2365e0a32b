#ifndef SIM_SERVER_GAME_QUERY_RUN_NAMES_H_
#define SIM_SERVER_GAME_QUERY_RUN_NAMES_H_

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "sim_server/game/query/condition.h"
#include "sim_server/game/references.h"

namespace retake::query {

// Resolves the names of a condition before its run has been played. Those that
// the scenario cannot vouch for, such as a trained unit's id, are taken on
// trust until the run shows them.
class RunNames {
 public:
  // Both must outlive this.
  RunNames(const Revision& revision, const AddedNames& added)
      : revision_(&revision), added_(&added) {}

  // For one compilation. `start` is the state at tick 0, or null.
  Vocabulary Words(uint32_t tick_ms, const World* start);

  // Strikes off the names that a tick shows. kInvalidArgument is the fault of
  // the condition.
  absl::Status Observe(const World& world, std::span<const v1::Event> events);

  bool AllSeen() const {
    return entities_.empty() && fields_.empty() && objectives_.empty();
  }
  // The error for a name that was not seen, with hints from the run's end.
  absl::Status Unseen(const World& world,
                      std::span<const v1::Event> events) const;

 private:
  absl::StatusOr<EntityId> Entity(std::string_view reference) const;
  absl::StatusOr<std::string> FullName(std::string_view name,
                                       const World* start) const;

  const Revision* revision_;
  const AddedNames* added_;
  // Those not seen so far.
  std::set<EntityId> entities_;
  std::set<std::string> fields_;
  std::set<std::string> objectives_;
  size_t events_seen_ = 0;
};

}  // namespace retake::query

#endif  // SIM_SERVER_GAME_QUERY_RUN_NAMES_H_
