#include "sim_server/game/revision.h"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

#include "common/hash.h"
#include "common/json/writer.h"
#include "common/spans.h"
#include "sim_server/game/hierarchy.h"

namespace retake {
namespace {

EntityId IdOfRow(const ObjectTable::Row& row) { return row->id; }

uint64_t TerrainDigest(const v1::Terrain& terrain) {
  const uint64_t shape = HashCombine(
      terrain.tiles(), std::bit_cast<uint64_t>(terrain.water_level() + 0.0));
  return HashCombine(HashCombine(shape, HashArray(SpanOf(terrain.heights()))),
                     HashArray(SpanOf(terrain.ground())));
}

}  // namespace

AuthoredObject::AuthoredObject(std::string object_uuid, v1::Entity value,
                               std::optional<Transform> world)
    : uuid(std::move(object_uuid)),
      entity(std::move(value)),
      id(EntityIdOf(uuid)),
      digest(HashBytes(ToJson(entity), id)) {
  if (entity.parent().empty()) return;
  relative = std::make_unique<v1::Entity>(entity);
  entity.clear_parent();
  if (world) SetTransform(*world, entity);
  digest = HashBytes(ToJson(entity), digest);
}

// The digest is a sum, so that one edit updates it without a pass.
ObjectTable::ObjectTable(const ObjectMap& objects) {
  rows_.reserve(objects.size());
  for (const auto& [uuid, entity] : objects) {
    rows_.push_back(std::make_shared<AuthoredObject>(uuid, entity));
  }
  std::ranges::sort(rows_, {}, IdOfRow);
  for (const Row& row : rows_) digest_ += row->digest;
}

const AuthoredObject* ObjectTable::Find(EntityId id) const {
  const auto at = std::ranges::lower_bound(rows_, id, {}, IdOfRow);
  return at != rows_.end() && (*at)->id == id ? at->get() : nullptr;
}

void ObjectTable::CopyTo(ObjectMap& objects) const {
  for (const Row& row : rows_) objects[row->uuid] = row->authored();
}

void ObjectTable::Put(Row row) {
  const bool is_last = rows_.empty() || rows_.back()->id < row->id;
  auto at = is_last ? rows_.end()
                    : std::ranges::lower_bound(rows_, row->id, {}, IdOfRow);
  if (at != rows_.end() && (*at)->id == row->id) {
    digest_ -= (*at)->digest;
  } else {
    at = rows_.insert(at, nullptr);
  }
  digest_ += row->digest;
  *at = std::move(row);
}

void ObjectTable::Erase(EntityId id) {
  const auto at = std::ranges::lower_bound(rows_, id, {}, IdOfRow);
  if (at == rows_.end() || (*at)->id != id) return;
  digest_ -= (*at)->digest;
  rows_.erase(at);
}

const AuthoredObject* Revision::Parts::Find(EntityId id) const {
  const AuthoredObject* entity = entities->Find(id);
  return entity != nullptr ? entity : nonentities->Find(id);
}

RevisionPtr Revision::From(v1::Scenario scenario) {
  Parts parts;
  parts.terrain =
      std::make_shared<v1::Terrain>(std::move(*scenario.mutable_terrain()));
  parts.entities = std::make_shared<ObjectTable>(scenario.entities());
  parts.nonentities = std::make_shared<ObjectTable>(scenario.nonentities());
  PlaceChildren(parts);
  parts.lighting = scenario.lighting();
  v1::Scenario origin;
  origin.set_allocated_zero_ad(scenario.release_zero_ad());
  parts.origin = std::make_shared<StaticPart>(std::move(origin));
  scenario.clear_terrain();
  scenario.clear_entities();
  scenario.clear_nonentities();
  scenario.clear_lighting();
  parts.statics = std::make_shared<StaticPart>(std::move(scenario));
  return std::make_shared<Revision>(std::move(parts));
}

Revision::Revision(Parts parts)
    : parts_(std::move(parts)), terrain_digest_(TerrainDigest(terrain())) {
  dynamic_digest_ = HashBytes(ToJson(lighting()), terrain_digest_);
  dynamic_digest_ = HashCombine(dynamic_digest_, entities().digest());
  dynamic_digest_ = HashCombine(dynamic_digest_, nonentities().digest());
  digest_ = HashCombine(HashCombine(dynamic_digest_, parts_.statics->digest()),
                        parts_.origin->digest());
}

v1::Scenario Revision::ToScenario() const {
  v1::Scenario scenario = unlogged_statics();
  scenario.MergeFrom(parts_.origin->scenario());
  *scenario.mutable_terrain() = terrain();
  *scenario.mutable_lighting() = lighting();
  entities().CopyTo(*scenario.mutable_entities());
  nonentities().CopyTo(*scenario.mutable_nonentities());
  return scenario;
}

}  // namespace retake
