#include "sim_server/document/trigger_subjects.h"

#include <string>
#include <utility>
#include <vector>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/schema_walk.h"

namespace retake {

absl::Status CheckSubjectsRemain(const FieldPath& path,
                                 const v1::Scenario& part) {
  const FieldPath::Step& last = path.steps().back();
  if (last.key.empty() ||
      last.field->containing_type() != v1::Filter::descriptor()) {
    return absl::OkStatus();
  }
  const std::string list = path.text().substr(0, path.text().rfind('.'));
  ASSIGN_OR_RETURN(const FieldPath whole,
                   FieldPath::Parse(*part.GetDescriptor(), list));
  if (whole.Get(part).value_or("") != "[]") return absl::OkStatus();
  return BadInput(
      "{}: with no entities left, the filter would pick all of them; remove or "
      "replace its condition or effect instead",
      Printable(list));
}

void UseUuids(std::string_view path, DraftObjects& objects,
              v1::Scenario& statics) {
  std::vector<std::pair<std::string, std::string>> renames;
  WalkSchema(statics, [&](const SchemaValue& value) {
    if (value.field.options().GetExtension(v1::names) != v1::REFERENT_OBJECT ||
        !PathsOverlap(path, value.path) || ParseUuid(value.Text())) {
      return;
    }
    if (const auto id = objects.Resolve(value.Text()); id.ok()) {
      renames.emplace_back(value.path, objects.Find(*id)->uuid);
    }
  });
  // What cannot be set has a bad key, which validation reports.
  for (const auto& [place, uuid] : renames) {
    const auto parsed = FieldPath::Parse(*v1::Scenario::descriptor(), place);
    if (parsed.ok()) parsed->Set('"' + uuid + '"', statics).IgnoreError();
  }
}

}  // namespace retake
