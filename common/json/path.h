#ifndef COMMON_JSON_PATH_H_
#define COMMON_JSON_PATH_H_

#include <google/protobuf/message.h>

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "common/json/writer.h"

namespace retake {

// Finds the entries of maps, with one pass over each map however often it is
// asked. The messages must not change while it lives.
class MapIndex {
 public:
  // Null if there is none.
  const google::protobuf::Message* Find(
      const google::protobuf::Message& holder,
      const google::protobuf::FieldDescriptor& map, const std::string& key);

 private:
  using Map = std::pair<const void*, const google::protobuf::FieldDescriptor*>;

  std::map<Map, std::map<std::string, const google::protobuf::Message*>> maps_;
};

// A dotted path into a message, such as "players.1.resources.food".
class FieldPath {
 public:
  // Checks `text`, which is not empty, against the fields of `type`.
  static absl::StatusOr<FieldPath> Parse(
      const google::protobuf::Descriptor& type, std::string_view text);

  struct Step {
    const google::protobuf::FieldDescriptor* field;
    // A map's key or a list's index. Empty for the whole field.
    std::string key;
  };

  const std::vector<Step>& steps() const { return steps_; }
  // The path as the schema spells it.
  std::string text() const;

  // Fails with kNotFound for a missing key or index. An unset message is null.
  absl::StatusOr<std::string> Get(const google::protobuf::Message& root,
                                  JsonStyle style = {}) const;

  // Creates what leads to the value; the index after a list's last appends.
  // "null" removes the value. After an error, `root` may be half changed.
  absl::Status Set(std::string_view json,
                   google::protobuf::Message& root) const;

  // The shortest prefix outside of which Set can change nothing in `root`.
  // Restoring its value therefore undoes Set exactly.
  FieldPath Anchor(const google::protobuf::Message& root) const;

  // Copies the value, and the bare structure that leads to it, into the empty
  // `copy`. Returns the message that holds the last step, or null if absent.
  google::protobuf::Message* Copy(const google::protobuf::Message& root,
                                  google::protobuf::Message& copy) const;
  // The same, for one who copies many values out of `root`.
  google::protobuf::Message* Copy(const google::protobuf::Message& root,
                                  google::protobuf::Message& copy,
                                  MapIndex& index) const;

 private:
  std::vector<Step> steps_;
};

// Whether one dotted path is the other, or lies within it.
bool PathsOverlap(std::string_view a, std::string_view b);

}  // namespace retake

#endif  // COMMON_JSON_PATH_H_
