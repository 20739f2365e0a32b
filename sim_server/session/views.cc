#include "sim_server/session/views.h"

#include <algorithm>
#include <utility>

#include "common/hash.h"
#include "sim_server/game/scene_parts.h"
#include "sim_server/session/modes.h"
#include "sim_server/timeline/ranges.h"

namespace retake {
namespace {

void AddAuthored(const ObjectTable& table, const v1::Scenario& statics,
                 v1::ObjectColumns& columns) {
  for (const ObjectTable::Row& row : table.rows()) {
    const v1::Entity& entity = row->entity;
    const double full = statics.templates().at(entity.template_()).health();
    columns.add_id(row->id);
    columns.add_template_(TemplateKeyOf(entity.template_()));
    columns.add_player(entity.player());
    columns.add_x(Thousandths(entity.x()));
    columns.add_z(Thousandths(entity.z()));
    columns.add_angle(AngleFromDegrees(entity.angle()));
    columns.add_health(Thousandths(
        entity.health() > 0 ? std::min(entity.health(), full) : full));
    columns.add_full_health(Thousandths(full));
    columns.add_unbuilt(0);
  }
}

v1::Scene DocumentScene(const Revision& revision) {
  const v1::Scenario& statics = revision.unlogged_statics();
  v1::Scene scene;
  *scene.mutable_terrain() = revision.terrain();
  AddAuthored(revision.entities(), statics, *scene.mutable_entities());
  AddAuthored(revision.nonentities(), statics, *scene.mutable_nonentities());
  *scene.mutable_overlay()->mutable_lighting() = revision.lighting();
  *scene.mutable_overlay()->mutable_players() = statics.players();
  *scene.mutable_overlay()->mutable_regions() = statics.regions();
  AddTemplateViews(statics, scene);
  return scene;
}

}  // namespace

v1::SessionStatus StatusOf(Workspace& space) {
  v1::SessionStatus status;
  status.set_mode(space.mode());
  status.set_tick(space.tick());
  status.set_revision(space.document.number());
  status.set_dirty(space.dirty());
  status.set_epoch(space.record.epoch());
  status.set_tick_ms(space.tick_ms());
  status.set_scenario(space.document.head()->unlogged_statics().info().name());
  status.set_notice(space.record.notice());
  *status.mutable_pace() = space.record.pace();
  if (space.record.take() == 0) return status;

  if (IsTest(space.mode())) {
    const absl::StatusOr<Shown> shown = space.Show();
    if (shown.ok()) {
      status.set_hash(shown->hash);
    } else {
      status.set_notice(MessageOf(shown.status()));
    }
  }
  const Take& take = space.take();
  const Survey& survey = space.timeline.SurveyOf(take);
  status.set_take(take.record.name());
  status.set_end_tick(take.end());
  *status.mutable_ranges() = RangesOf(survey, take, space.document);
  if (IsTest(space.mode())) {
    status.set_tick_status(survey.At(space.tick()).status);
    if (const v1::Input* seen = take.ViewAt(space.tick()))
      *status.mutable_view() = seen->view();
  }
  *status.mutable_markers() = take.record.markers();
  if (const CheckRecord* check = space.CheckOf(take))
    *status.mutable_check() = check->status;
  return status;
}

absl::StatusOr<std::shared_ptr<const v1::Scene>> SceneOf(Workspace& space) {
  const Revision& today = *space.document.head();
  Shown shown = {nullptr, 0};
  if (IsTest(space.mode())) {
    ASSIGN_OR_RETURN(shown, space.Show());
  }
  const uint64_t source = HashCombine(today.digest(), shown.hash);
  if (space.scene == nullptr || space.scene_source != source) {
    ASSIGN_OR_RETURN(v1::Scene scene, shown.world != nullptr
                                          ? shown.world->Render()
                                          : DocumentScene(today));
    space.scene = std::make_shared<v1::Scene>(std::move(scene));
    space.scene_source = source;
  }
  return space.scene;
}

absl::StatusOr<v1::Snapshot> SnapshotOf(Workspace& space) {
  ASSIGN_OR_RETURN(const auto scene, SceneOf(space));
  v1::Snapshot snapshot;
  *snapshot.mutable_status() = StatusOf(space);
  *snapshot.mutable_scene() = *scene;
  return snapshot;
}

v1::TakeList TakesOf(const Workspace& space) {
  v1::TakeList list;
  for (const auto& [id, take] : space.timeline.takes().all()) {
    v1::TakeSummary& summary = *list.add_takes();
    summary.set_name(take.record.name());
    summary.set_end_tick(take.end());
    if (take.record.parent() != 0) {
      summary.set_parent(
          space.timeline.takes().at(take.record.parent()).record.name());
      summary.set_fork_tick(take.record.fork_tick());
    }
    summary.set_current(id == space.record.take());
    *summary.mutable_ranges() =
        RangesOf(space.timeline.SurveyOf(take), take, space.document);
  }
  return list;
}

}  // namespace retake
