#include "editor_client/model/forms/renaming.h"

#include <algorithm>
#include <vector>

#include "common/json/names.h"
#include "common/json/path.h"
#include "common/json/scalar.h"
#include "editor_client/model/forms/schema.h"

namespace retake::model {
namespace {

struct MentionSearch {
  void Within(const google::protobuf::Message& message,
              const std::string& prefix) {
    const auto& reflection = *message.GetReflection();
    std::vector<const SchemaField*> fields;
    reflection.ListFields(message, &fields);
    for (const SchemaField* field : fields) {
      const std::string path = prefix + field->name();
      if (!field->is_repeated()) {
        Value(message, *field, -1, path);
        continue;
      }
      for (int i = 0; i < reflection.FieldSize(message, field); ++i) {
        if (!field->is_map()) {
          Value(message, *field, i, path + "." + std::to_string(i));
          continue;
        }
        const auto& entry = reflection.GetRepeatedMessage(message, field, i);
        Value(entry, *field->message_type()->map_value(), -1,
              path + "." + MapKeyText(entry));
      }
    }
  }

  void Value(const google::protobuf::Message& holder, const SchemaField& field,
             int index, const std::string& path) {
    const auto& reflection = *holder.GetReflection();
    if (field.message_type() != nullptr) {
      Within(index < 0 ? reflection.GetMessage(holder, &field)
                       : reflection.GetRepeatedMessage(holder, &field, index),
             path + ".");
    } else if (ReferentOf(field) == referent &&
               FieldToJson(holder, field, index) == json) {
      paths.push_back(path);
    }
  }

  v1::Referent referent;
  std::string json;
  std::vector<std::string> paths = {};
};

}  // namespace

Edits RenamingEdits(const Outline& outline, const std::string& map_path,
                    v1::Referent referent, const std::string& from,
                    const std::string& to) {
  const v1::Scenario& scenario = outline.settings();
  const std::string old_path = map_path + "." + from;
  const std::string new_path = map_path + "." + to;
  MentionSearch search = {referent, JsonString(from)};
  search.Within(scenario, "");
  // Another civilisation's technology of that name keeps its mentions.
  const bool shared =
      referent == v1::REFERENT_TECHNOLOGY &&
      std::ranges::count_if(scenario.civilisations(), [&](const auto& entry) {
        return entry.second.technologies().contains(from);
      }) > 1;
  Edits edits = {SetEdit(new_path, JsonAt(scenario, old_path))};
  for (std::string& path : search.paths) {
    if (shared && !PathsOverlap(path, map_path)) continue;
    if (PathsOverlap(path, old_path))
      path.replace(0, old_path.size(), new_path);
    edits.push_back(SetEdit(path, JsonString(to)));
  }
  if (referent == v1::REFERENT_TEMPLATE) {
    for (const auto& [id, object] : outline.objects()) {
      if (object.entity().template_() != from) continue;
      edits.push_back(SetEdit(PathOf(object) + ".template", JsonString(to)));
    }
  }
  edits.push_back(SetEdit(old_path, "null"));
  return edits;
}

Edits TrackRenamingEdits(const v1::Scenario& scenario,
                         const std::string& name_path, const std::string& to) {
  MentionSearch search = {v1::REFERENT_TRACK, JsonAt(scenario, name_path)};
  // Another track of that name keeps the mentions.
  if (std::ranges::count_if(scenario.playlist(), [&](const v1::Track& track) {
        return JsonString(track.name()) == search.json;
      }) == 1) {
    search.Within(scenario, "");
  }
  Edits edits = {SetEdit(name_path, JsonString(to))};
  for (const std::string& path : search.paths) {
    edits.push_back(SetEdit(path, JsonString(to)));
  }
  return edits;
}

}  // namespace retake::model
