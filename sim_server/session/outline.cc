#include "sim_server/session/outline.h"

#include <algorithm>

namespace retake {
namespace {

v1::Scenario SettingsOf(const Revision& revision) {
  v1::Scenario settings = revision.unlogged_statics();
  *settings.mutable_lighting() = revision.lighting();
  settings.mutable_terrain()->set_tiles(revision.terrain().tiles());
  settings.mutable_terrain()->set_water_level(revision.terrain().water_level());
  return settings;
}

bool SameSettings(const Revision& a, const Revision& b) {
  return a.parts().statics == b.parts().statics &&
         a.terrain().tiles() == b.terrain().tiles() &&
         a.terrain().water_level() == b.terrain().water_level() &&
         a.lighting().SerializeAsString() == b.lighting().SerializeAsString();
}

void AddDifferences(const ObjectTable& before, const ObjectTable& after,
                    bool decorations, v1::OutlineUpdate& update) {
  if (&before == &after) return;
  for (const ObjectTable::Row& row : before.rows()) {
    if (after.Find(row->id) == nullptr) update.add_removed(row->id);
  }
  for (const ObjectTable::Row& row : after.rows()) {
    // Revisions share the rows that they have in common.
    if (before.Find(row->id) == row.get()) continue;
    v1::OutlineObject& object = *update.add_changed();
    object.set_id(row->id);
    object.set_uuid(row->uuid);
    object.set_decoration(decorations);
    *object.mutable_entity() = row->authored();
    object.mutable_at()->set_x(row->entity.x());
    object.mutable_at()->set_z(row->entity.z());
    object.set_angle(row->entity.angle());
  }
}

}  // namespace

absl::StatusOr<v1::OutlineUpdate> OutlineOf(Workspace& space,
                                            const v1::OutlineRequest& request) {
  Document& document = space.document;
  RevisionPtr held;
  if (request.revision() >= document.oldest() &&
      request.revision() <= document.number()) {
    ASSIGN_OR_RETURN(held, document.At(request.revision()));
    // Numbers start again when the session is reopened.
    if (held->digest() != request.digest()) held.reset();
  }
  const Revision& today = *document.head();
  v1::OutlineUpdate update;
  update.set_revision(document.number());
  update.set_digest(today.digest());
  update.set_whole(held == nullptr);
  if (held == nullptr || !SameSettings(*held, today)) {
    *update.mutable_settings() = SettingsOf(today);
  }
  const ObjectTable none;
  AddDifferences(held ? held->entities() : none, today.entities(), false,
                 update);
  AddDifferences(held ? held->nonentities() : none, today.nonentities(), true,
                 update);
  return update;
}

}  // namespace retake
