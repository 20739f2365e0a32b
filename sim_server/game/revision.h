#ifndef SIM_SERVER_GAME_REVISION_H_
#define SIM_SERVER_GAME_REVISION_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/ids.h"
#include "common/transform.h"
#include "retake/v1/scenario.pb.h"
#include "sim_server/game/static_part.h"

namespace retake {

// An entity or nonentity of a scenario.
struct AuthoredObject {
  // A child stands at `world`, once that is known.
  AuthoredObject(std::string object_uuid, v1::Entity value,
                 std::optional<Transform> world = std::nullopt);

  bool is_child() const { return relative != nullptr; }
  // As the scenario file has it.
  const v1::Entity& authored() const { return is_child() ? *relative : entity; }

  std::string uuid;
  // As it stands on the map: with its world transform, and no parent.
  v1::Entity entity;
  std::unique_ptr<const v1::Entity> relative;
  EntityId id;
  uint64_t digest;
};

using ObjectMap = google::protobuf::Map<std::string, v1::Entity>;

// Authored objects, sorted by id. Copies share the objects.
class ObjectTable {
 public:
  using Row = std::shared_ptr<const AuthoredObject>;

  ObjectTable() = default;
  explicit ObjectTable(const ObjectMap& objects);

  const std::vector<Row>& rows() const { return rows_; }
  uint64_t digest() const { return digest_; }
  const AuthoredObject* Find(EntityId id) const;
  void CopyTo(ObjectMap& objects) const;

  void Put(Row row);
  void Erase(EntityId id);

 private:
  std::vector<Row> rows_;
  uint64_t digest_ = 0;
};

// One immutable version of a scenario. It is held in parts that revisions
// share, so an edit costs only what it touches. Safe to read from any thread.
class Revision {
 public:
  struct Parts {
    // An entity or a nonentity, or null.
    const AuthoredObject* Find(EntityId id) const;

    std::shared_ptr<const StaticPart> statics;
    std::shared_ptr<const v1::Terrain> terrain;
    std::shared_ptr<const ObjectTable> entities;
    std::shared_ptr<const ObjectTable> nonentities;
    v1::Lighting lighting;
    // Large and never read by a game, so apart from the other static data.
    std::shared_ptr<const StaticPart> origin;
  };

  static std::shared_ptr<const Revision> From(v1::Scenario scenario);
  explicit Revision(Parts parts);

  v1::Scenario ToScenario() const;
  const Parts& parts() const { return parts_; }

  // The initial dynamic data.
  const v1::Terrain& terrain() const { return *parts_.terrain; }
  const ObjectTable& entities() const { return *parts_.entities; }
  const ObjectTable& nonentities() const { return *parts_.nonentities; }
  const v1::Lighting& lighting() const { return parts_.lighting; }

  // All static data, with no read logged. For validating and drawing only: a
  // state that depends on it could be shown as valid when it is not.
  const v1::Scenario& unlogged_statics() const {
    return parts_.statics->scenario();
  }

  // Digests are equal when values are.
  uint64_t terrain_digest() const { return terrain_digest_; }
  uint64_t dynamic_digest() const { return dynamic_digest_; }
  uint64_t digest() const { return digest_; }
  uint64_t DigestOf(std::string_view read_key) const {
    return parts_.statics->Slice(read_key).digest;
  }

 private:
  Parts parts_;
  uint64_t terrain_digest_;
  uint64_t dynamic_digest_;
  uint64_t digest_;
};

using RevisionPtr = std::shared_ptr<const Revision>;

}  // namespace retake

#endif  // SIM_SERVER_GAME_REVISION_H_
