#include "sim_server/game/static_part.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/str_split.h"
#include "common/hash.h"
#include "common/json/path.h"
#include "common/json/writer.h"

namespace retake {
namespace {

namespace pb = google::protobuf;

struct ReadKey {
  explicit ReadKey(std::string_view key)
      : without(absl::StrSplit(std::string(key), '!')) {
    path = std::move(without.front());
    without.erase(without.begin());
    keys_only = path.ends_with(".*");
    if (keys_only) path.resize(path.size() - 2);
    const auto& type = *v1::Scenario::descriptor();
    const absl::StatusOr<FieldPath> parsed = FieldPath::Parse(type, path);
    if (!parsed.ok()) return;
    // A game may spell a key in any way that a person may spell a path.
    path = parsed->text();
    keys_only = keys_only && parsed->steps().back().field->is_map();
    for (std::string& field : without) {
      const auto part = FieldPath::Parse(type, path + '.' + field);
      if (part.ok()) field = part->text().substr(path.size() + 1);
    }
  }

  std::vector<std::string> without;
  std::string path;
  bool keys_only;
};

void DropMapValues(pb::Message& holder, const pb::FieldDescriptor& map) {
  const pb::Reflection& reflection = *holder.GetReflection();
  for (int i = 0; i < reflection.FieldSize(holder, &map); ++i) {
    pb::Message& entry = *reflection.MutableRepeatedMessage(&holder, &map, i);
    entry.GetReflection()->ClearField(&entry, map.message_type()->map_value());
  }
}

// A key that names nothing in the schema stands for nothing.
v1::Scenario Extract(const v1::Scenario& statics, const ReadKey& key,
                     MapIndex& index) {
  const pb::Descriptor& type = *v1::Scenario::descriptor();
  v1::Scenario slice;
  const absl::StatusOr<FieldPath> path = FieldPath::Parse(type, key.path);
  pb::Message* holder = path.ok() ? path->Copy(statics, slice, index) : nullptr;
  if (holder == nullptr) return slice;
  const pb::FieldDescriptor& last = *path->steps().back().field;
  if (key.keys_only) DropMapValues(*holder, last);
  for (const std::string& field : key.without) {
    const auto part = FieldPath::Parse(type, key.path + '.' + field);
    if (part.ok()) part->Set("null", slice).IgnoreError();
  }
  return slice;
}

}  // namespace

StaticPart::StaticPart(v1::Scenario scenario)
    : scenario_(std::move(scenario)),
      digest_(HashBytes(ToJson(scenario_))),
      index_(std::make_unique<MapIndex>()) {}

StaticPart::~StaticPart() = default;

const StaticSlice& StaticPart::Slice(std::string_view key) const {
  const std::lock_guard lock(mutex_);
  if (const auto known = slices_.find(key); known != slices_.end()) {
    return known->second;
  }
  StaticSlice& slice = slices_[std::string(key)];
  slice.key = key;
  slice.scenario = key == kAllStatics
                       ? scenario_
                       : Extract(scenario_, ReadKey(key), *index_);
  slice.digest = HashBytes(ToJson(slice.scenario));
  return slice;
}

bool IsReadKey(std::string_view key) {
  if (key == kAllStatics) return true;
  const auto path =
      FieldPath::Parse(*v1::Scenario::descriptor(), ReadKey(key).path);
  return path.ok() && !path->steps().empty();
}

bool KeyCoversPath(std::string_view key, std::string_view path) {
  if (key == kAllStatics) return true;
  const ReadKey read(key);
  if (!PathsOverlap(read.path, path)) return false;
  if (path.size() <= read.path.size()) return true;
  const std::string_view rest = path.substr(read.path.size() + 1);
  if (read.keys_only) return rest.find('.') == std::string_view::npos;
  return std::ranges::none_of(read.without, [rest](const std::string& field) {
    return field.size() <= rest.size() && PathsOverlap(field, rest);
  });
}

}  // namespace retake
