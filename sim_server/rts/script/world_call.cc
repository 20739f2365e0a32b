#include "sim_server/rts/script/world_call.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "common/json/reader.h"
#include "common/json/writer.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/field_checks.h"
#include "sim_server/game/schema_walk.h"
#include "sim_server/rts/mission/selection.h"

namespace retake::rts {
namespace {

// Lint cannot see the names in a script, so they are checked as it runs.
bool IsKnownName(v1::Referent referent, const std::string& name,
                 Statics& statics) {
  StaticData& data = statics.data();
  switch (referent) {
    case v1::REFERENT_TEMPLATE:
      return statics.OfName(name).kind != v1::KIND_UNSPECIFIED;
    case v1::REFERENT_REGION:
      return data.Read("regions.*").regions().contains(name);
    case v1::REFERENT_TRIGGER:
      return data.Read("triggers.*").triggers().contains(name);
    case v1::REFERENT_CINEMATIC:
      return data.Read("cinematics.*").cinematics().contains(name);
    default:
      return true;
  }
}

absl::Status CheckNamesAndScripts(const google::protobuf::Message& message,
                                  Statics& statics) {
  absl::Status status;
  WalkSchema(message, [&](const SchemaValue& value) {
    if (!value.present) return;
    const v1::Referent referent = value.field.options().GetExtension(v1::names);
    if (value.field.message_type() == v1::Script::descriptor()) {
      status.Update(BadInput("{}: a script cannot run another", value.path));
    } else if (referent == v1::REFERENT_OBJECT) {
      const std::string id = value.Text();
      if (ParseObjectId(id)) return;
      status.Update(BadInput("{}: {} is neither an id nor a UUID", value.path,
                             Quoted(id)));
    } else if (referent != v1::REFERENT_UNSPECIFIED &&
               !IsKnownName(referent, value.Text(), statics)) {
      status.Update(BadInput("{}: there is no {} {}", value.path,
                             EnumName(referent), Quoted(value.Text())));
    }
  });
  return status;
}

}  // namespace

absl::Status WorldCall::Read(google::protobuf::Message& message) const {
  std::string json = arguments.empty() ? "{}" : arguments[0];
  if (!json.starts_with('{')) return BadInput("the argument must be an object");
  // A message cannot tell an empty list from none, which would pick everyone.
  // No entity has the id 0.
  absl::StrReplaceAll(
      {{R"("entities":[])", R"("entities":["0000000000000000"])"}}, &json);
  if (const absl::Status read = FromJson(json, message); !read.ok()) {
    // That line is the JSON's, which the script never had.
    return {read.code(), absl::StripPrefix(read.message(), "line 1: ")};
  }
  RETURN_IF_ERROR(CheckFields(message));
  return CheckNamesAndScripts(message, context.statics);
}

absl::StatusOr<std::string> WorldCall::Text() const {
  if (arguments.empty() || !arguments[0].starts_with('"')) {
    return BadInput("the argument must be a string");
  }
  v1::Script holder;
  RETURN_IF_ERROR(FieldFromJson(arguments[0], "argument",
                                *v1::Script::descriptor()->field(0), holder));
  return holder.source();
}

absl::StatusOr<double> WorldCall::Number(size_t index,
                                         std::string_view name) const {
  double number = 0;
  if (index >= arguments.size() ||
      !absl::SimpleAtod(arguments[index], &number)) {
    return BadInput("{} must be a number", name);
  }
  return number;
}

}  // namespace retake::rts
