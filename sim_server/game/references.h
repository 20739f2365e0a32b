#ifndef SIM_SERVER_GAME_REFERENCES_H_
#define SIM_SERVER_GAME_REFERENCES_H_

#include <span>
#include <string_view>

#include "absl/status/statusor.h"
#include "common/ids.h"
#include "sim_server/game/revision.h"

namespace retake {

// The object that a person means by an id, the start of one, a UUID or a name.
// It is one of the scenario's, or one of `live`, which is sorted.
absl::StatusOr<EntityId> Resolve(std::string_view reference,
                                 const Revision& revision,
                                 std::span<const EntityId> live);

// In the triggers at or under `path`, replaces each name or id of an authored
// object with its UUID, which outlasts renaming.
void UseUuids(std::string_view path, const Revision& revision,
              v1::Scenario& statics);

}  // namespace retake

#endif  // SIM_SERVER_GAME_REFERENCES_H_
