#ifndef EDITOR_CLIENT_MODEL_OUTLINE_H_
#define EDITOR_CLIENT_MODEL_OUTLINE_H_

#include <map>
#include <string>
#include <vector>

#include "common/ids.h"
#include "editor_client/model/session_view.h"
#include "retake/v1/outline.pb.h"

namespace retake::model {

// A copy of the scenario without its terrain cells, which is never behind the
// picture.
class Outline {
 public:
  struct ObjectNews {
    // Whether all objects were replaced. The lists are empty then.
    bool whole = false;
    std::vector<EntityId> changed = {};
    std::vector<EntityId> removed = {};
  };

  explicit Outline(const SessionView& session);

  uint64_t revision() const { return revision_; }
  // All static data, with the lighting, size and water level.
  const v1::Scenario& settings() const { return settings_; }
  const std::map<EntityId, v1::OutlineObject>& objects() const {
    return objects_;
  }
  // Null for an entity that a test has spawned.
  const v1::OutlineObject* Find(EntityId id) const;

  Signal<> settings_changed;
  Signal<ObjectNews> objects_changed;

 private:
  void Apply(const v1::OutlineUpdate& update);

  uint64_t revision_ = 0;

  v1::Scenario settings_;
  std::map<EntityId, v1::OutlineObject> objects_;
  Subscriptions subscriptions_;
};

// Such as "entities.UUID", for edits by path.
std::string PathOf(const v1::OutlineObject& object);

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_OUTLINE_H_
