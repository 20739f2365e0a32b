#include "sim_server/rts/edits/intervene.h"

#include <utility>

#include "common/terrain_brush.h"
#include "sim_server/rts/economy/placement.h"
#include "sim_server/rts/edits/objects.h"

namespace retake::rts {
namespace {

constexpr std::string_view kSubjectGone = "the subject is gone";

std::string_view Hindrance(const State& state, Point place, uint32_t player,
                           Statics& statics) {
  if (!state.terrain.Contains(place)) return "the place is off the map";
  return player == kNature || statics.HasPlayer(player) ? ""
                                                        : "the player is gone";
}

std::string_view ApplyUpdate(State& state, const v1::WorldEdit::Update& update,
                             Statics& statics) {
  const Point to = PointAt(update.to().x(), update.to().z());
  const std::string_view hindrance =
      Hindrance(state, to, update.player(), statics);
  if (!hindrance.empty()) return hindrance;
  if (!HasObject(state, update.id())) return kSubjectGone;
  if (update.has_to()) SetPosition(state, update.id(), to);
  if (update.has_player()) SetOwner(state, update.id(), update.player());
  WithObject(state, update.id(), [&](auto& table, Row row) {
    if (update.has_angle()) {
      Assign(table.angle, row, AngleFromDegrees(update.angle()));
    }
    if (update.has_health()) {
      Assign(table.health, row, AuthoredHealth(update.health()));
    }
  });
  return "";
}

std::string_view ApplyBrush(Terrain& terrain, const v1::Brush& brush) {
  if (!terrain.Contains(PointAt(brush.at().x(), brush.at().z()))) {
    return "the place is off the map";
  }
  const v1::TerrainCells cells = BrushCells(brush, terrain.field());
  for (int i = 0; i < cells.corners_size(); ++i) {
    Assign(terrain.heights, cells.corners(i), cells.heights(i));
  }
  for (int i = 0; i < cells.tiles_size(); ++i) {
    Assign(terrain.ground, cells.tiles(i), cells.ground(i));
  }
  return "";
}

}  // namespace

std::string_view Interventions::Apply(const v1::WorldEdit& edit,
                                      Statics& statics) {
  switch (edit.change_case()) {
    case v1::WorldEdit::kAdd:
      return Add(edit.add(), statics);
    case v1::WorldEdit::kUpdate:
      if (waiting_.contains(edit.update().id())) Finish();
      return ApplyUpdate(state_, edit.update(), statics);
    case v1::WorldEdit::kRemove:
      return Remove(edit.remove().id());
    case v1::WorldEdit::kBrush:
      return ApplyBrush(state_.terrain, edit.brush());
    case v1::WorldEdit::CHANGE_NOT_SET:
      break;
  }
  return "";
}

void Interventions::Finish() {
  if (waiting_.empty()) return;
  RemoveObjects(state_, std::exchange(leaving_, {}));
  std::exchange(arriving_, {}).Enter(state_);
  waiting_.clear();
}

bool Interventions::Exists(EntityId id) {
  if (waiting_.contains(id)) Finish();
  return HasObject(state_, id);
}

std::string_view Interventions::Add(const v1::WorldEdit::Add& add,
                                    Statics& statics) {
  const EntityId id = EntityIdOf(add.uuid());
  const v1::Entity& entity = add.entity();
  if (Exists(id)) return "the object exists already";
  const std::string_view hindrance =
      Hindrance(state_, AuthoredPlace(entity), entity.player(), statics);
  if (!hindrance.empty()) return hindrance;
  const Stats& stats = statics.OfName(entity.template_());
  if (stats.kind == v1::KIND_UNSPECIFIED) return "the template is gone";
  if (stats.kind == v1::KIND_BUILDING) {
    // It clears away the decorations under it, even those just added.
    if (RowCount(arriving_.decorations) > 0) Finish();
    PrepareGround(state_, stats.FootprintAt(AuthoredPlace(entity),
                                            AngleFromDegrees(entity.angle())));
  }
  arriving_.Add(id, entity, stats.kind);
  waiting_.insert(id);
  return "";
}

std::string_view Interventions::Remove(EntityId id) {
  if (!Exists(id)) return kSubjectGone;
  leaving_.push_back(id);
  waiting_.insert(id);
  return "";
}

}  // namespace retake::rts
