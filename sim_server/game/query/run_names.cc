#include "sim_server/game/query/run_names.h"

#include <vector>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/query/field_names.h"
#include "sim_server/game/query/functions.h"

namespace retake::query {
namespace {

// A variable has no field until it is set, which a sound run may never do.
bool SomeTriggerSets(std::string_view field, const v1::Scenario& statics) {
  for (const auto& entry : statics.triggers()) {
    for (const v1::Effect& effect : entry.second.effects()) {
      if (effect.has_variable() &&
          field == "variables." + effect.variable().name()) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

Vocabulary RunNames::Words(uint32_t tick_ms, const World* start) {
  const v1::Scenario& statics = revision_->unlogged_statics();
  return {.statics = statics,
          .tick_ms = tick_ms,
          .events = [] { return std::span<const v1::Event>(); },
          .entity =
              [this](std::string_view name) {
                absl::StatusOr<EntityId> id = Entity(name);
                if (id.ok() && revision_->parts().Find(*id) == nullptr) {
                  entities_.insert(*id);
                }
                return id;
              },
          .field =
              [this, start, &statics](std::string_view name) {
                absl::StatusOr<std::string> full = FullName(name, start);
                if (full.ok() && !SomeTriggerSets(*full, statics)) {
                  fields_.insert(*full);
                }
                return full;
              },
          .later_objective =
              [this](std::string_view name) { objectives_.emplace(name); }};
}

absl::Status RunNames::Observe(const World& world,
                               std::span<const v1::Event> events) {
  for (const v1::Event& event : events.subspan(events_seen_)) {
    if (event.type() == v1::Event::TYPE_OBJECTIVE) {
      objectives_.erase(event.subject());
    } else if (event.type() == v1::Event::TYPE_DEATH) {
      entities_.erase(event.entity());
    }
  }
  events_seen_ = events.size();
  for (const EntityId id : std::set(entities_)) {
    ASSIGN_OR_RETURN(const auto fields, world.FieldsUnder(EntityField(id)));
    if (!fields.empty()) entities_.erase(id);
  }
  for (const std::string& name : std::set(fields_)) {
    ASSIGN_OR_RETURN(const auto fields, world.FieldsUnder(name));
    if (fields.empty()) continue;
    if (fields[0].name() != name) return NotOneField(name, fields[0]);
    fields_.erase(name);
  }
  return absl::OkStatus();
}

absl::Status RunNames::Unseen(const World& world,
                              std::span<const v1::Event> events) const {
  if (!entities_.empty()) {
    return NotFound("this run has no entity {}", Hex(*entities_.begin()));
  }
  if (!objectives_.empty()) {
    const std::string& name = *objectives_.begin();
    return NotFound(
        "this run has no objective {}{}", Quoted(name),
        Suggestion(name,
                   ObjectiveNames(revision_->unlogged_statics(), events)));
  }
  if (fields_.empty()) return absl::OkStatus();
  return UnknownField(
      *fields_.begin(), "in this run",
      [&world](std::string_view group) { return world.FieldsUnder(group); });
}

absl::StatusOr<EntityId> RunNames::Entity(std::string_view reference) const {
  absl::StatusOr<EntityId> authored = Resolve(reference, *revision_, {});
  if (!absl::IsNotFound(authored.status())) return authored;
  if (const std::optional<EntityId> id = ParseHex(reference)) return *id;
  // An intervention's.
  if (const auto named = added_->find(reference); named != added_->end())
    return named->second;
  if (const auto uuid = ParseUuid(reference)) return EntityIdOf(*uuid);
  std::vector<std::string> names;
  for (const ObjectTable::Row& row : revision_->entities().rows()) {
    if (!row->entity.name().empty()) names.push_back(row->entity.name());
  }
  const std::string hint = Suggestion(reference, names);
  return NotFound("unknown entity {}{}", Quoted(reference),
                  hint.empty() ? "; give its name or its whole id" : hint);
}

absl::StatusOr<std::string> RunNames::FullName(std::string_view name,
                                               const World* start) const {
  if (start != nullptr) {
    // The state's own names win over those of entities.
    ASSIGN_OR_RETURN(const auto fields,
                     start->FieldsUnder(name.substr(0, name.find('.'))));
    if (!fields.empty()) return std::string(name);
  }
  const std::string_view owner = name.substr(0, name.rfind('.'));
  const absl::StatusOr<EntityId> id = Entity(owner);
  if (id.ok()) return EntityField(*id).append(name.substr(owner.size()));
  if (start == nullptr || absl::IsNotFound(id.status())) {
    return std::string(name);
  }
  return id.status();
}

}  // namespace retake::query
