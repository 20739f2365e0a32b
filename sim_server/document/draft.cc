#include "sim_server/document/draft.h"

#include <algorithm>
#include <utility>

#include "common/scene_delta.h"
#include "common/spans.h"
#include "common/status.h"
#include "common/terrain_brush.h"
#include "common/text.h"
#include "sim_server/document/trigger_subjects.h"
#include "sim_server/game/hierarchy.h"

namespace retake {
namespace {

bool NamesObjects(const FieldPath::Step& step) {
  return step.field->number() == v1::Scenario::kEntitiesFieldNumber ||
         step.field->number() == v1::Scenario::kNonentitiesFieldNumber;
}

// A missing key and a removed value are the same to a change.
std::string ValueOrNull(const FieldPath& path, const v1::Scenario& part) {
  return path.Get(part).value_or("null");
}

bool HoldsCells(const v1::Terrain& terrain, const v1::TerrainCells& cells) {
  const auto holds = [](const auto& all, const auto& at, const auto& values) {
    return std::ranges::equal(at, values, [&all](uint32_t index, int value) {
      return index < static_cast<uint32_t>(all.size()) && all[index] == value;
    });
  };
  return holds(terrain.heights(), cells.corners(), cells.heights()) &&
         holds(terrain.ground(), cells.tiles(), cells.ground());
}

// Lends out a scenario with only the entry `key` of one of its maps, since a
// path finds an entry by a pass over them all.
template <typename MapOf, typename Use>
absl::Status WithEntry(v1::Scenario& statics, MapOf map_of,
                       const std::string& key, const Use& use) {
  auto& all = *(statics.*map_of)();
  v1::Scenario part;
  const auto old = all.find(key);
  const bool existed = old != all.end();
  if (existed) (*(part.*map_of)())[key].Swap(&old->second);
  absl::Status status = use(part);
  // The refusal of a missing key suggests others.
  if (!status.ok() && !existed) return use(statics);
  all.erase(key);
  for (auto& [name, value] : *(part.*map_of)()) all[name].Swap(&value);
  return status;
}

template <typename Use>
absl::Status WithStatics(v1::Scenario& statics, const FieldPath::Step& step,
                         const Use& use) {
  using v1::Scenario;
  if (step.key.empty()) return use(statics);
  switch (step.field->number()) {
    case Scenario::kTemplatesFieldNumber:
      return WithEntry(statics, &Scenario::mutable_templates, step.key, use);
    case Scenario::kCivilisationsFieldNumber:
      return WithEntry(statics, &Scenario::mutable_civilisations, step.key,
                       use);
    case Scenario::kRegionsFieldNumber:
      return WithEntry(statics, &Scenario::mutable_regions, step.key, use);
    case Scenario::kTriggersFieldNumber:
      return WithEntry(statics, &Scenario::mutable_triggers, step.key, use);
    case Scenario::kCinematicsFieldNumber:
      return WithEntry(statics, &Scenario::mutable_cinematics, step.key, use);
    default:
      return use(statics);
  }
}

}  // namespace

Changes Inverse(const Changes& changes) {
  Changes inverse(changes.rbegin(), changes.rend());
  for (v1::Change& change : inverse) {
    change.mutable_before()->swap(*change.mutable_after());
    change.mutable_cells_before()->Swap(change.mutable_cells_after());
  }
  return inverse;
}

absl::StatusOr<std::string> Draft::Get(std::string_view path, JsonStyle style) {
  if (path.empty()) return ToJson(Current()->ToScenario(), style);
  ASSIGN_OR_RETURN(const FieldPath located, Locate(path));
  std::string json;
  RETURN_IF_ERROR(WithPart(located, [&](v1::Scenario& part) -> absl::Status {
    ASSIGN_OR_RETURN(json, located.Get(part, style));
    return absl::OkStatus();
  }));
  return json;
}

absl::Status Draft::Set(std::string_view path, std::string_view json) {
  ASSIGN_OR_RETURN(const FieldPath located, Locate(path));
  FieldPath anchor;
  v1::Change change;
  RETURN_IF_ERROR(WithPart(located, [&](v1::Scenario& part) {
    anchor = located.Anchor(part);
    change.set_before(ValueOrNull(anchor, part));
    RETURN_IF_ERROR(located.Set(json, part));
    return CheckSubjectsRemain(located, part);
  }));
  // Read anew, since a part that was removed comes back as an empty one.
  RETURN_IF_ERROR(WithPart(anchor, [&](v1::Scenario& part) {
    // Only triggers name objects.
    if (PathsOverlap(located.text(), "triggers")) {
      UseUuids(located.text(), objects_, part);
    }
    change.set_after(ValueOrNull(anchor, part));
    return absl::OkStatus();
  }));
  change.set_path(anchor.text());
  if (change.before() != change.after()) changes_.Add(std::move(change));
  return absl::OkStatus();
}

absl::Status Draft::Brush(const v1::Brush& brush) {
  v1::Terrain& terrain = Terrain();
  const v1::TerrainCells touched = BrushCells(
      brush,
      {static_cast<int32_t>(terrain.tiles()), SpanOf(terrain.heights())});
  v1::Change change;
  v1::TerrainCells& before = *change.mutable_cells_before();
  v1::TerrainCells& after = *change.mutable_cells_after();
  for (int i = 0; i < touched.corners_size(); ++i) {
    const uint32_t corner = touched.corners(i);
    if (terrain.heights(corner) == touched.heights(i)) continue;
    before.add_corners(corner);
    before.add_heights(terrain.heights(corner));
    after.add_heights(touched.heights(i));
  }
  for (int i = 0; i < touched.tiles_size(); ++i) {
    const uint32_t tile = touched.tiles(i);
    if (terrain.ground(tile) == touched.ground(i)) continue;
    before.add_tiles(tile);
    before.add_ground(terrain.ground(tile));
    after.add_ground(touched.ground(i));
  }
  if (before.corners().empty() && before.tiles().empty())
    return absl::OkStatus();
  *after.mutable_corners() = before.corners();
  *after.mutable_tiles() = before.tiles();
  RETURN_IF_ERROR(ApplyCells(after, terrain));
  changes_.Add(std::move(change));
  return absl::OkStatus();
}

absl::Status Draft::Apply(const v1::Change& change) {
  if (change.path().empty()) return ApplyCells(change.cells_after(), Terrain());
  ASSIGN_OR_RETURN(const FieldPath path, Locate(change.path()));
  return WithPart(
      path, [&](v1::Scenario& part) { return path.Set(change.after(), part); });
}

bool Draft::Fits(const v1::Change& change) {
  if (change.path().empty())
    return HoldsCells(Terrain(), change.cells_before());
  const absl::StatusOr<FieldPath> path = Locate(change.path());
  bool fits = false;
  const auto compare = [&](v1::Scenario& part) {
    // A shorter anchor means that what held the value has been removed.
    fits = path->Anchor(part).text() == change.path() &&
           ValueOrNull(*path, part) == change.before();
    return absl::OkStatus();
  };
  return path.ok() && WithPart(*path, compare).ok() && fits;
}

RevisionPtr Draft::Current() {
  const auto finish = [](auto& edited, auto& part) {
    using Part = typename std::decay_t<decltype(part)>::element_type;
    if (edited) part = std::make_shared<Part>(*std::exchange(edited, {}));
  };
  finish(statics_, parts_.statics);
  finish(origin_, parts_.origin);
  objects_.MergeInto(parts_);
  if (terrain_) {
    parts_.terrain = std::make_shared<v1::Terrain>(std::move(Terrain()));
    terrain_.reset();
  }
  return std::make_shared<Revision>(parts_);
}

absl::StatusOr<FieldPath> Draft::Locate(std::string_view path) {
  const auto& type = *v1::Scenario::descriptor();
  ASSIGN_OR_RETURN(FieldPath parsed, FieldPath::Parse(type, path));
  const FieldPath::Step& first = parsed.steps().front();
  if (!NamesObjects(first) || first.key.empty() ||
      ParseUuid(first.key) == first.key) {
    return parsed;
  }
  // Paths name an object by anything that commands do.
  std::optional<std::string> uuid = ParseUuid(first.key);
  if (!uuid) {
    ASSIGN_OR_RETURN(const EntityId id, objects_.Resolve(first.key));
    uuid = objects_.Find(id)->uuid;
  }
  return FieldPath::Parse(type,
                          parsed.text().replace(first.field->name().size() + 1,
                                                first.key.size(), *uuid));
}

absl::Status Draft::WithPart(const FieldPath& path, const PartUser& use) {
  const FieldPath::Step& first = path.steps().front();
  if (NamesObjects(first)) return WithObjects(first, use);
  switch (first.field->number()) {
    case v1::Scenario::kTerrainFieldNumber:
      Terrain();
      return use(*terrain_);
    case v1::Scenario::kLightingFieldNumber: {
      v1::Scenario part;
      *part.mutable_lighting() = parts_.lighting;
      RETURN_IF_ERROR(use(part));
      parts_.lighting = part.lighting();
      return absl::OkStatus();
    }
    case v1::Scenario::kZeroAdFieldNumber:
      if (!origin_) origin_ = parts_.origin->scenario();
      return use(*origin_);
    default:
      return WithStatics(Statics(), first, use);
  }
}

absl::Status Draft::WithObjects(const FieldPath::Step& step,
                                const PartUser& use) {
  const bool decorations =
      step.field->number() == v1::Scenario::kNonentitiesFieldNumber;
  v1::Scenario part;
  const auto objects = [&]() -> ObjectMap& {
    return decorations ? *part.mutable_nonentities() : *part.mutable_entities();
  };
  if (step.key.empty()) {
    objects_.MergeInto(parts_);
    (decorations ? parts_.nonentities : parts_.entities)->CopyTo(objects());
    RETURN_IF_ERROR(use(part));
    objects_.Replace(decorations, ObjectTable(objects()));
    return absl::OkStatus();
  }
  const EntityId id = EntityIdOf(step.key);
  if (const AuthoredObject* object = objects_.Find(decorations, id)) {
    objects()[step.key] = object->authored();
  }
  RETURN_IF_ERROR(use(part));
  const auto kept = objects().find(step.key);
  objects_.Put(decorations, id,
               kept == objects().end()
                   ? nullptr
                   : std::make_shared<AuthoredObject>(step.key, kept->second));
  return absl::OkStatus();
}

v1::Scenario& Draft::Statics() {
  if (!statics_) statics_ = parts_.statics->scenario();
  return *statics_;
}

v1::Terrain& Draft::Terrain() {
  if (!terrain_) *terrain_.emplace().mutable_terrain() = *parts_.terrain;
  return *terrain_->mutable_terrain();
}

}  // namespace retake
