#include "sim_server/timeline/inquiry.h"

#include <algorithm>
#include <array>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/query/field_names.h"
#include "sim_server/game/references.h"

namespace retake {

using query::EntityField;
using query::kEntityFields;

absl::StatusOr<Inquiry::Ticks> Inquiry::Within(
    const v1::TickRange& range) const {
  const Ticks ticks = {range.from(), range.has_to() ? range.to() : take_.end()};
  RETURN_IF_ERROR(CheckTick(ticks.from));
  RETURN_IF_ERROR(CheckTick(ticks.to));
  if (ticks.from > ticks.to) {
    return BadInput("the range starts at {}, after its end at {}",
                    When(ticks.from), When(ticks.to));
  }
  return ticks;
}

absl::StatusOr<const World*> Inquiry::WorldAt(Tick tick) {
  RETURN_IF_ERROR(CheckTick(tick));
  RETURN_IF_ERROR(pulse_(tick, take_.end()));
  ASSIGN_OR_RETURN(const Shown shown, take_.Show(tick));
  return shown.world;
}

absl::StatusOr<std::span<const v1::Event>> Inquiry::Events() {
  if (!events_.has_value()) {
    ASSIGN_OR_RETURN(events_, take_.Events(0, take_.end()));
  }
  return std::span<const v1::Event>(*events_);
}

absl::StatusOr<EntityId> Inquiry::Entity(std::string_view reference) {
  absl::StatusOr<EntityId> resolved = ResolveQuickly(reference);
  const std::optional<EntityId> id = ParseHex(reference);
  if (!absl::IsNotFound(resolved.status()) || !id) return resolved;
  // A foundation can come and go without an event.
  ASSIGN_OR_RETURN(const auto fields, AtAnyTick(EntityField(*id)));
  if (fields.empty()) return resolved;
  return *id;
}

absl::StatusOr<std::string> Inquiry::Field(std::string_view name) {
  ASSIGN_OR_RETURN(std::string full, Expanded(name));
  ASSIGN_OR_RETURN(const auto fields, AtAnyTick(full));
  if (fields.empty()) {
    return UnknownField(full, "in this take", std::array{Tick{0}, take_.end()});
  }
  if (fields.front().name() == full) return full;
  return query::NotOneField(name, fields.front());
}

absl::StatusOr<std::vector<std::vector<v1::Field>>> Inquiry::Fields(
    std::string_view name, std::span<const Tick> ticks) {
  ASSIGN_OR_RETURN(const std::string full, Expanded(name));
  // 0 unless the name stands for one whole entity.
  const EntityId entity =
      full != name && full.starts_with(kEntityFields)
          ? ParseHex(full.substr(kEntityFields.size())).value_or(0)
          : 0;
  std::vector<std::vector<v1::Field>> states;
  std::vector<std::string> times;
  for (const Tick tick : ticks) {
    ASSIGN_OR_RETURN(states.emplace_back(),
                     FieldsAt(tick, entity != 0 ? "" : full));
    times.push_back(When(tick));
    if (entity == 0) continue;
    std::erase_if(states.back(), [id = Hex(entity)](const v1::Field& field) {
      const std::string_view path = field.name();
      return !IsAtOrUnder(path.substr(path.find('.') + 1), id);
    });
  }
  if (!std::ranges::all_of(states, &std::vector<v1::Field>::empty)) {
    return states;
  }
  const std::string when = fmt::format("at {}", fmt::join(times, " or "));
  if (entity == 0) return UnknownField(full, when, ticks);
  return NotFound(
      "{} is not on the map {}; `retake events --entity {}` says what became "
      "of it",
      Quoted(name), when, Hex(entity));
}

absl::Status Inquiry::CheckTick(Tick tick) const {
  if (tick <= take_.end()) return absl::OkStatus();
  return OutOfRange("{} is past the end of the take, which is {}", When(tick),
                    When(take_.end()));
}

std::string Inquiry::When(Tick tick) const {
  return TickAndClock(tick, tick_ms());
}

absl::StatusOr<EntityId> Inquiry::ResolveQuickly(std::string_view reference) {
  absl::StatusOr<EntityId> authored = Resolve(reference, *take_.today(), {});
  if (!absl::IsNotFound(authored.status())) return authored;
  const AddedNames added = NamesAddedBy(take_.inputs().all());
  if (const auto named = added.find(reference); named != added.end())
    return named->second;
  ASSIGN_OR_RETURN(const World* world,
                   WorldAt(std::min(playhead_, take_.end())));
  ASSIGN_OR_RETURN(const v1::Scene scene, world->Render());
  std::vector<EntityId> seen(scene.entities().id().begin(),
                             scene.entities().id().end());
  ASSIGN_OR_RETURN(const auto events, Events());
  for (const v1::Event& event : events) {
    const bool existed = event.type() == v1::Event::TYPE_CREATED ||
                         event.type() == v1::Event::TYPE_DEATH;
    if (existed) seen.push_back(event.entity());
  }
  std::ranges::sort(seen);
  return Resolve(reference, *take_.today(), seen);
}

absl::StatusOr<std::string> Inquiry::Expanded(std::string_view name) {
  // The state's own names win over those of entities.
  const std::string_view head = name.substr(0, name.find('.'));
  for (const Tick tick : {Tick{0}, take_.end()}) {
    ASSIGN_OR_RETURN(const World* world, WorldAt(tick));
    ASSIGN_OR_RETURN(const auto fields, world->FieldsUnder(head));
    if (!fields.empty()) return std::string(name);
  }
  for (const std::string_view owner : {name, name.substr(0, name.rfind('.'))}) {
    const absl::StatusOr<EntityId> id = Entity(owner);
    if (id.ok()) return EntityField(*id).append(name.substr(owner.size()));
    if (!absl::IsNotFound(id.status())) return id.status();
  }
  return std::string(name);
}

absl::StatusOr<std::vector<v1::Field>> Inquiry::AtAnyTick(
    std::string_view name) {
  ASSIGN_OR_RETURN(auto fields, FieldsAt(take_.end(), name));
  for (Tick tick = 0; fields.empty() && tick < take_.end(); ++tick) {
    ASSIGN_OR_RETURN(fields, FieldsAt(tick, name));
  }
  return fields;
}

absl::StatusOr<std::vector<v1::Field>> Inquiry::FieldsAt(
    Tick tick, std::string_view name) {
  ASSIGN_OR_RETURN(const World* world, WorldAt(tick));
  return world->FieldsUnder(name);
}

absl::Status Inquiry::UnknownField(std::string_view name, std::string_view when,
                                   std::span<const Tick> ticks) {
  return query::UnknownField(
      name, when,
      [&](std::string_view group) -> absl::StatusOr<std::vector<v1::Field>> {
        std::vector<v1::Field> all;
        for (const Tick tick : ticks) {
          ASSIGN_OR_RETURN(const auto fields, FieldsAt(tick, group));
          all.insert(all.end(), fields.begin(), fields.end());
        }
        return all;
      });
}

}  // namespace retake
