#ifndef SIM_SERVER_GAME_QUERY_FIELD_NAMES_H_
#define SIM_SERVER_GAME_QUERY_FIELD_NAMES_H_

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "common/ids.h"
#include "retake/v1/game_info.pb.h"

namespace retake::query {

inline constexpr std::string_view kEntityFields = "entities.";

// What the names of an entity's fields start with.
inline std::string EntityField(EntityId id) {
  return std::string(kEntityFields) + Hex(id);
}

// Gives the fields at or under a name.
using FieldSource =
    std::function<absl::StatusOr<std::vector<v1::Field>>(std::string_view)>;

// The error for a name that has no value `when`, as in "in this take". It
// suggests one of `known`.
absl::Status UnknownField(std::string_view name, std::string_view when,
                          const FieldSource& known);

// The error for a name that only starts the names of fields.
absl::Status NotOneField(std::string_view name, const v1::Field& example);

}  // namespace retake::query

#endif  // SIM_SERVER_GAME_QUERY_FIELD_NAMES_H_
