#include "sim_server/timeline/impact/first_fields.h"

#include <string>
#include <utility>

#include "common/status.h"
#include "sim_server/game/field_diff.h"

namespace retake {

absl::Status NameFirstFields(const World& before, const World& after,
                             v1::ImpactReport& report) {
  constexpr int kFieldsNamed = 3;
  constexpr size_t kFieldsLookedAt = 100;
  ASSIGN_OR_RETURN(const auto old_fields, before.Fields());
  ASSIGN_OR_RETURN(const auto new_fields, after.Fields());
  std::string last_row;
  for (const FieldDifference& whole :
       DiffFields(old_fields, new_fields, kFieldsLookedAt)) {
    if (report.first_fields_size() == kFieldsNamed) break;
    const FieldDifference field = Abridged(whole);
    if (field.left && field.right) {
      report.add_first_fields(fmt::format("{} is {}, not {}", field.name,
                                          *field.right, *field.left));
      continue;
    }
    // One line serves for all the fields of something that came or went.
    const std::string row =
        field.name.substr(0, field.name.find('.', field.name.find('.') + 1));
    if (std::exchange(last_row, row) == row) continue;
    report.add_first_fields(row + (field.right ? " is new" : " is gone"));
  }
  return absl::OkStatus();
}

}  // namespace retake
