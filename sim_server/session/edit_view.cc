#include "sim_server/session/edit_view.h"

#include <algorithm>
#include <utility>

#include "common/status.h"
#include "common/text.h"
#include "common/units.h"
#include "sim_server/game/hierarchy.h"
#include "sim_server/game/scene_parts.h"

namespace retake {
namespace {

template <typename Visit>
void ForEachAuthored(const Revision::Parts& parts, v1::Scene& scene,
                     Visit visit) {
  for (const auto& [table, columns] :
       {std::pair(parts.entities.get(), scene.mutable_entities()),
        {parts.nonentities.get(), scene.mutable_nonentities()}}) {
    for (const ObjectTable::Row& row : table->rows()) visit(*row, *columns);
  }
}

}  // namespace

absl::Status EditViewBuilder::ResolveReferences() {
  const auto& templates = parts_.statics->scenario().templates();
  absl::Status status;
  Placements placements(parts_);
  ForEachAuthored(
      parts_, scene_, [&](const AuthoredObject& object, auto& columns) {
        columns.add_id(object.id);
        if (status.ok() && !placements.Of(object)) {
          status = At(object.uuid, AncestorsOf(object, parts_).status());
        }
        const std::string& name = object.entity.template_();
        if (const auto found = templates.find(name); found != templates.end()) {
          templates_.push_back(&found->second);
        } else {
          status.Update(Damaged("{}: there is no template {}", object.uuid,
                                Quoted(name)));
        }
      });
  return status;
}

void EditViewBuilder::ComputeTransforms() {
  PlaceChildren(parts_);
  ForEachAuthored(parts_, scene_,
                  [](const AuthoredObject& object, auto& columns) {
                    columns.add_x(Thousandths(object.entity.x()));
                    columns.add_z(Thousandths(object.entity.z()));
                    columns.add_angle(AngleFromDegrees(object.entity.angle()));
                  });
}

void EditViewBuilder::BindLooks() {
  auto next_template = templates_.begin();
  ForEachAuthored(
      parts_, scene_, [&](const AuthoredObject& object, auto& columns) {
        const v1::Entity& entity = object.entity;
        const double full = (*next_template++)->health();
        columns.add_template_(TemplateKeyOf(entity.template_()));
        columns.add_player(entity.player());
        columns.add_health(Thousandths(
            entity.health() > 0 ? std::min(entity.health(), full) : full));
        columns.add_full_health(Thousandths(full));
        columns.add_unbuilt(0);
      });
  const v1::Scenario& statics = parts_.statics->scenario();
  *scene_.mutable_terrain() = *parts_.terrain;
  *scene_.mutable_overlay()->mutable_lighting() = parts_.lighting;
  *scene_.mutable_overlay()->mutable_players() = statics.players();
  *scene_.mutable_overlay()->mutable_regions() = statics.regions();
  AddTemplateViews(statics, scene_);
}

absl::StatusOr<v1::Scene> EditViewOf(const Revision& revision) {
  EditViewBuilder builder(revision);
  RETURN_IF_ERROR(builder.ResolveReferences());
  builder.ComputeTransforms();
  builder.BindLooks();
  return std::move(builder).Finish();
}

}  // namespace retake
