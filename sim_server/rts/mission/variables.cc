#include "sim_server/rts/mission/variables.h"

#include <algorithm>
#include <limits>

#include "sim_server/rts/edits/objects.h"
#include "sim_server/rts/mission/named_rows.h"

namespace retake::rts {

int32_t VariableOf(const State& state, std::string_view name) {
  const std::optional<Row> row = FindRow(state.variables, IdOfName(name));
  return row ? state.variables.value[*row] : 0;
}

absl::Status ChangeVariable(State& state, const v1::Effect::Variable& change) {
  using Range = std::numeric_limits<int32_t>;
  Variables& variables = state.variables;
  ASSIGN_OR_RETURN(const Row row, RowNamedWithin(variables, change.name(),
                                                 "variables", kMaxVariables));
  const int64_t base = change.has_set() ? change.set() : variables.value[row];
  Assign(variables.value, row,
         std::clamp<int64_t>(base + change.add(), Range::min(), Range::max()));
  return absl::OkStatus();
}

}  // namespace retake::rts
