#include "sim_server/rts/edits/intervene.h"

#include <array>

#include "common/terrain_brush.h"
#include "sim_server/rts/edits/authored.h"
#include "sim_server/rts/edits/objects.h"

namespace retake::rts {
namespace {

bool CanOwn(uint32_t player, Statics& statics) {
  return player == kNature || statics.HasPlayer(player);
}

void ApplyAdd(State& state, const v1::WorldEdit::Add& add, Statics& statics) {
  const EntityId id = EntityIdOf(add.uuid());
  const v1::Entity& entity = add.entity();
  if (HasObject(state, id) || !state.terrain.Contains(AuthoredPlace(entity)) ||
      !CanOwn(entity.player(), statics)) {
    return;
  }
  const v1::Kind kind = statics.OfName(entity.template_()).kind;
  if (kind == v1::KIND_UNSPECIFIED) return;
  Arrivals arrivals;
  arrivals.Add(id, entity, kind);
  arrivals.Enter(state);
}

void ApplyUpdate(State& state, const v1::WorldEdit::Update& update,
                 Statics& statics) {
  const Point to = PointAt(update.to().x(), update.to().z());
  if (!state.terrain.Contains(to) || !CanOwn(update.player(), statics)) return;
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
}

void ApplyBrush(Terrain& terrain, const v1::Brush& brush) {
  if (!terrain.Contains(PointAt(brush.at().x(), brush.at().z()))) return;
  const v1::TerrainCells cells = BrushCells(brush, terrain.field());
  for (int i = 0; i < cells.corners_size(); ++i) {
    Assign(terrain.heights, cells.corners(i), cells.heights(i));
  }
  for (int i = 0; i < cells.tiles_size(); ++i) {
    Assign(terrain.ground, cells.tiles(i), cells.ground(i));
  }
}

}  // namespace

void ApplyWorldEdit(State& state, const v1::WorldEdit& edit, Statics& statics) {
  switch (edit.change_case()) {
    case v1::WorldEdit::kAdd:
      return ApplyAdd(state, edit.add(), statics);
    case v1::WorldEdit::kUpdate:
      return ApplyUpdate(state, edit.update(), statics);
    case v1::WorldEdit::kRemove:
      return RemoveObjects(state, std::array{edit.remove().id()});
    case v1::WorldEdit::kBrush:
      return ApplyBrush(state.terrain, edit.brush());
    case v1::WorldEdit::CHANGE_NOT_SET:
      return;
  }
}

}  // namespace retake::rts
