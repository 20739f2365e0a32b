#include "sim_server/rts/edits/patch.h"

#include <type_traits>
#include <vector>

#include "common/limits.h"
#include "sim_server/rts/edits/authored.h"
#include "sim_server/rts/edits/objects.h"
#include "sim_server/rts/mission/fade.h"

namespace retake::rts {
namespace {

// Calls visit(index) wherever two arrays of one length differ.
template <typename Array>
void ForEachDifference(const Array& before, const Array& after, auto visit) {
  // A brush leaves most blocks alone, and those compare at memcmp's speed.
  constexpr int kBlock = 256;
  for (int first = 0; first < before.size(); first += kBlock) {
    const int end = std::min(first + kBlock, before.size());
    if (std::equal(before.data() + first, before.data() + end,
                   after.data() + first)) {
      continue;
    }
    for (int i = first; i < end; ++i) {
      if (before[i] != after[i]) visit(i);
    }
  }
}

void PatchTerrain(Terrain& terrain, const v1::Terrain& before,
                  const v1::Terrain& after) {
  if (before.tiles() != after.tiles() ||
      terrain.tiles != static_cast<int32_t>(after.tiles())) {
    terrain = AuthoredTerrain(after);
    return;
  }
  terrain.water_level = Thousandths(after.water_level());
  ForEachDifference(before.heights(), after.heights(), [&](int corner) {
    int32_t& height = terrain.heights.Edit()[corner];
    height = std::clamp(height + after.heights(corner) - before.heights(corner),
                        -kMaxHeightMm, kMaxHeightMm);
  });
  ForEachDifference(before.ground(), after.ground(), [&](int tile) {
    terrain.ground.Edit()[tile] = after.ground(tile);
  });
}

void BringOntoMap(State& state) {
  State::Tables([&](auto, auto member) {
    auto& table = state.*member;
    table.Columns([&](auto, auto column, auto quantity) {
      if constexpr (std::is_same_v<decltype(quantity), AsPlace>) {
        for (Point& place : Edit(table.*column)) {
          place = state.terrain.Clamp(place);
        }
      }
    });
  });
}

// Gathers the differences between object tables, then applies them together.
class ObjectPatch {
 public:
  ObjectPatch(State& state, Statics& statics)
      : state_(state), statics_(statics) {}

  void Compare(const ObjectTable& before, const ObjectTable& after) {
    if (before.digest() == after.digest()) return;
    auto old_row = before.rows().begin();
    const auto old_end = before.rows().end();
    for (const ObjectTable::Row& row : after.rows()) {
      // Revisions share most rows, and comparing pointers touches no object.
      if (old_row != old_end && *old_row == row) {
        ++old_row;
        continue;
      }
      for (; old_row != old_end && (*old_row)->id < row->id; ++old_row) {
        removed_.push_back((*old_row)->id);
      }
      if (old_row == old_end || (*old_row)->id != row->id) {
        added_.push_back(row.get());
        continue;
      }
      if ((*old_row)->digest != row->digest) {
        Change(row->id, (*old_row)->entity, row->entity);
      }
      ++old_row;
    }
    for (; old_row != old_end; ++old_row) removed_.push_back((*old_row)->id);
  }

  void Apply() {
    RemoveObjects(state_, removed_);
    for (const AuthoredObject* object : added_) {
      // An intervention may have put it there already.
      if (HasObject(state_, object->id)) continue;
      arrivals_.Add(object->id, object->entity, StatsOf(object->entity).kind);
    }
    arrivals_.Enter(state_);
  }

 private:
  const Stats& StatsOf(const v1::Entity& entity) {
    return statics_.OfKey(TemplateKeyOf(entity.template_()));
  }

  // Keeps the wounds taken in play, but never kills.
  Health PatchedHealth(Health current, const v1::Entity& before,
                       const v1::Entity& after) {
    const Health old_start = AuthoredHealth(before.health());
    const Health new_start = AuthoredHealth(after.health());
    if (current == old_start) return new_start;
    const Health old_full = StatsOf(before).full_health;
    const Health wounds =
        HealthOf(old_start, old_full) - HealthOf(current, old_full);
    return std::max(1,
                    HealthOf(new_start, StatsOf(after).full_health) - wounds);
  }

  void Change(EntityId id, const v1::Entity& before, const v1::Entity& after) {
    if (before.player() != after.player()) SetOwner(state_, id, after.player());
    WithObject(state_, id, [&](auto& table, Row row) {
      if (table.position[row] == AuthoredPlace(before)) {
        if (AuthoredPlace(before) != AuthoredPlace(after)) {
          SetPosition(state_, id, AuthoredPlace(after));
        }
        if (table.angle[row] == AngleFromDegrees(before.angle())) {
          Assign(table.angle, row, AngleFromDegrees(after.angle()));
        }
      }
      const bool retyped = before.template_() != after.template_();
      if (retyped || before.health() != after.health()) {
        Assign(table.health, row,
               PatchedHealth(table.health[row], before, after));
      }
      if (retyped) Retype(table, row, after);
    });
  }

  template <typename Table>
  void Retype(Table& table, Row row, const v1::Entity& after) {
    Assign(table.template_key, row, TemplateKeyOf(after.template_()));
    const v1::Kind kind = StatsOf(after).kind;
    if ((kind == v1::KIND_UNIT) == std::is_same_v<Table, Units>) return;
    // It belongs in another table now, and starts afresh where it stands.
    v1::Entity moved = after;
    moved.set_x(FromThousandths(table.position[row].x));
    moved.set_z(FromThousandths(table.position[row].z));
    removed_.push_back(table.id[row]);
    arrivals_.Add(table.id[row], moved, kind);
  }

  State& state_;
  Statics& statics_;
  std::vector<EntityId> removed_;
  std::vector<const AuthoredObject*> added_;
  Arrivals arrivals_;
};

}  // namespace

void PatchState(State& state, const Revision& before, Statics& statics) {
  const Revision& after = *statics.revision();
  if (before.dynamic_digest() == after.dynamic_digest()) return;
  const int32_t old_tiles = state.terrain.tiles;
  if (before.terrain_digest() != after.terrain_digest()) {
    PatchTerrain(state.terrain, before.terrain(), after.terrain());
  }
  const Lighting lighting = AuthoredLighting(after.lighting());
  if (lighting != AuthoredLighting(before.lighting())) {
    EditLighting(state, lighting);
  }
  ObjectPatch objects(state, statics);
  objects.Compare(before.entities(), after.entities());
  objects.Compare(before.nonentities(), after.nonentities());
  objects.Apply();
  // The second case takes a state that was loaded under the wrong revision.
  if (state.terrain.tiles < old_tiles ||
      state.terrain.tiles < static_cast<int32_t>(after.terrain().tiles())) {
    BringOntoMap(state);
  }
}

}  // namespace retake::rts
