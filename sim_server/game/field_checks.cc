#include "sim_server/game/field_checks.h"

#include <algorithm>
#include <vector>

#include "common/json/names.h"
#include "common/limits.h"
#include "sim_server/game/checker.h"
#include "sim_server/game/schema_walk.h"

namespace retake {
namespace {

namespace pb = google::protobuf;

void CheckChoices(const pb::Message& message, std::string_view path,
                  const Checker& check) {
  const pb::Descriptor& type = *message.GetDescriptor();
  for (int i = 0; i < type.real_oneof_decl_count(); ++i) {
    const pb::OneofDescriptor& choice = *type.oneof_decl(i);
    if (message.GetReflection()->HasOneof(message, &choice)) continue;
    std::vector<std::string> names(choice.field_count());
    for (size_t j = 0; j < names.size(); ++j)
      names[j] = choice.field(j)->name();
    check.Fail(path, BadInput("give one of {}", fmt::join(names, ", ")));
  }
}

void CheckValue(const SchemaValue& value, const Checker& check) {
  const pb::FieldDescriptor& field = value.field;
  const pb::FieldOptions& options = field.options();
  check.Require(value.present || !options.GetExtension(v1::needed), value.path,
                "must be given");
  if (!value.present && field.has_presence()) return;
  if (options.HasExtension(v1::most)) {
    check.Range(value.path, value.Number(), options.GetExtension(v1::least),
                options.GetExtension(v1::most));
  }
  if (const pb::EnumDescriptor* type = field.enum_type()) {
    check.Require(type->FindValueByNumber(value.Number()) != nullptr,
                  value.path, "unknown value");
  }
  if (field.message_type() == nullptr) return;
  if (field.containing_type()->options().map_entry()) {
    const std::string key = MapKeyText(value.holder);
    check.Within(value.path.substr(0, value.path.size() - key.size() - 1))
        .Name(key);
  }
  // What is deeper could be saved, but never read again.
  if (static_cast<size_t>(std::ranges::count(value.path, '.')) + 4 >
      kMaxNesting) {
    check.Fail(value.path,
               BadInput("nested deeper than the limit of {}", kMaxNesting));
  }
  CheckChoices(value.Message(), value.path, check);
}

}  // namespace

absl::Status CheckFields(const pb::Message& message) {
  absl::Status status;
  const Checker check(status);
  CheckChoices(message, "", check);
  WalkSchema(message,
             [&check](const SchemaValue& value) { CheckValue(value, check); });
  return status;
}

}  // namespace retake
