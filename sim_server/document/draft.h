#ifndef SIM_SERVER_DOCUMENT_DRAFT_H_
#define SIM_SERVER_DOCUMENT_DRAFT_H_

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/json/path.h"
#include "retake/v1/input.pb.h"
#include "retake/v1/storage.pb.h"
#include "sim_server/document/draft_objects.h"
#include "sim_server/game/revision.h"

namespace retake {

using Changes = google::protobuf::RepeatedPtrField<v1::Change>;

// The changes that undo `changes`.
Changes Inverse(const Changes& changes);

// A revision being edited. It copies only the parts that it touches. After an
// error it must be discarded.
class Draft {
 public:
  explicit Draft(const RevisionPtr& base)
      : parts_(base->parts()), objects_(parts_) {}

  // An empty path stands for the whole scenario.
  absl::StatusOr<std::string> Get(std::string_view path, JsonStyle style = {});
  absl::Status Set(std::string_view path, std::string_view json);
  absl::Status Brush(const v1::Brush& brush);

  // Makes a recorded change again.
  absl::Status Apply(const v1::Change& change);
  // Whether the draft holds what `change` started from.
  bool Fits(const v1::Change& change);

  // What Set and Brush have changed.
  const Changes& changes() const { return changes_; }

  // As edited so far, and not validated.
  DraftObjects& objects() { return objects_; }
  const v1::Scenario& statics() const {
    return statics_ ? *statics_ : parts_.statics->scenario();
  }
  const v1::Terrain& terrain() const {
    return terrain_ ? terrain_->terrain() : *parts_.terrain;
  }

  // The scenario as edited so far. It is not validated, and costs a pass over
  // the terrain and the edited parts.
  RevisionPtr Current();

 private:
  using PartUser = std::function<absl::Status(v1::Scenario&)>;

  absl::StatusOr<FieldPath> Locate(std::string_view path);
  // Lends out a scenario that holds at least the value at `path`.
  absl::Status WithPart(const FieldPath& path, const PartUser& use);
  absl::Status WithObjects(const FieldPath::Step& step, const PartUser& use);

  v1::Scenario& Statics();
  v1::Terrain& Terrain();

  Revision::Parts parts_;
  // Parts that have been copied for editing.
  std::optional<v1::Scenario> statics_;
  std::optional<v1::Scenario> origin_;
  std::optional<v1::Scenario> terrain_;
  DraftObjects objects_;
  Changes changes_;
};

}  // namespace retake

#endif  // SIM_SERVER_DOCUMENT_DRAFT_H_
