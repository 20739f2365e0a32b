#ifndef EDITOR_CLIENT_MODEL_FORMS_INSPECTION_H_
#define EDITOR_CLIENT_MODEL_FORMS_INSPECTION_H_

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "editor_client/model/editing.h"

namespace retake::model {

enum class Property {
  kName,
  kTemplate,
  kParent,
  kOwner,
  kEast,
  kNorth,
  kFacing,
  kHealth
};
// A parent is its UUID. A health of 0 in the scenario is full.
using PropertyValue = std::variant<double, std::string>;

// The properties of the objects that were selected when it was made, as they
// start or as they are now, whichever the mode and the scope call for.
class Inspection {
 public:
  explicit Inspection(const Editor& editor);

  const std::vector<EntityId>& ids() const { return ids_; }
  v1::Scope scope() const { return scope_; }
  // Whether its values are the world's, and not the scenario's.
  bool live() const { return live_; }
  // Whether a test has made any of the objects.
  bool spawned() const;

  // Empty if the objects differ.
  std::optional<PropertyValue> Common(Property property) const;
  // Empty if it can be changed.
  std::string WhyNot(Property property) const;
  Edits EditsFor(Property property, const PropertyValue& value) const;

 private:
  // Empty if the object is gone, or has no such property.
  std::optional<PropertyValue> Of(EntityId id, Property property) const;
  v1::Edit UpdateOf(EntityId id, Property property, double value) const;

  const Editor& editor_;
  std::vector<EntityId> ids_;
  v1::Scope scope_;
  bool live_;
};

// Each keeps its place on the map. A `parent` of 0 is none.
Edits ReparentingEdits(const std::vector<EntityId>& ids, EntityId parent);

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_FORMS_INSPECTION_H_
