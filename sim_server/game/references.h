#ifndef SIM_SERVER_GAME_REFERENCES_H_
#define SIM_SERVER_GAME_REFERENCES_H_

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "common/ids.h"
#include "retake/v1/input.pb.h"
#include "sim_server/game/revision.h"

namespace retake {

struct IdRange {
  EntityId first;
  EntityId last;
};

// The object that a person means by an id, the start of one, a UUID or a name.
// It is one of the scenario's, or one of `live`, which is sorted. A name costs
// a pass over the objects.
absl::StatusOr<EntityId> Resolve(std::string_view reference,
                                 const Revision& revision,
                                 std::span<const EntityId> live);

// The same, among objects that the caller can search.
absl::StatusOr<EntityId> ResolveAmong(
    std::string_view reference, std::span<const EntityId> live,
    absl::FunctionRef<std::vector<EntityId>(std::string_view name)> named,
    absl::FunctionRef<std::vector<EntityId>(IdRange)> within);

// For each name, the object that an intervention last gave it to.
using AddedNames = std::map<std::string, EntityId, std::less<>>;
AddedNames NamesAddedBy(std::span<const v1::Input> inputs);

std::vector<EntityId> IdsWithin(const ObjectTable& table, IdRange range);

}  // namespace retake

#endif  // SIM_SERVER_GAME_REFERENCES_H_
