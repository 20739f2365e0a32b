#include "sim_server/game/query/moment.h"

#include <algorithm>

#include "common/status.h"

namespace retake::query {

absl::StatusOr<const v1::Scene*> Moment::Scene() {
  if (!scene_.has_value()) {
    ASSIGN_OR_RETURN(scene_, world_.Render());
  }
  return &*scene_;
}

absl::StatusOr<std::span<const v1::Event>> Moment::EventsSoFar() const {
  ASSIGN_OR_RETURN(const auto all, events_());
  const auto later =
      std::ranges::upper_bound(all, world_.tick(), {}, &v1::Event::tick);
  return all.first(later - all.begin());
}

absl::StatusOr<std::optional<std::string>> FieldValue(const World& world,
                                                      std::string_view name) {
  ASSIGN_OR_RETURN(const auto fields, world.FieldsUnder(name));
  std::optional<std::string> value;
  if (!fields.empty() && fields[0].name() == name) value = fields[0].value();
  return value;
}

}  // namespace retake::query
