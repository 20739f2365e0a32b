#include "sim_server/game/schema_walk.h"

#include <fmt/format.h>

#include "common/json/names.h"

namespace retake {
namespace {

namespace pb = google::protobuf;
using ValueVisitor = std::function<void(const SchemaValue&)>;

void WalkMessage(const pb::Message& message, const std::string& path,
                 const ValueVisitor& visit);

void WalkValue(const SchemaValue& value, const ValueVisitor& visit) {
  visit(value);
  if (value.present && value.field.message_type() != nullptr) {
    WalkMessage(value.Message(), value.path + '.', visit);
  }
}

void WalkMessage(const pb::Message& message, const std::string& path,
                 const ValueVisitor& visit) {
  const pb::Descriptor& type = *message.GetDescriptor();
  const pb::Reflection& reflection = *message.GetReflection();
  for (int i = 0; i < type.field_count(); ++i) {
    const pb::FieldDescriptor& field = *type.field(i);
    const std::string own = path + field.name();
    if (!field.is_repeated()) {
      WalkValue({own, message, field, -1, reflection.HasField(message, &field)},
                visit);
      continue;
    }
    for (int at = 0; at < reflection.FieldSize(message, &field); ++at) {
      if (!field.is_map()) {
        WalkValue({fmt::format("{}.{}", own, at), message, field, at, true},
                  visit);
        continue;
      }
      const auto& entry = reflection.GetRepeatedMessage(message, &field, at);
      WalkValue({own + '.' + MapKeyText(entry), entry,
                 *field.message_type()->map_value(), -1, true},
                visit);
    }
  }
}

}  // namespace

double SchemaValue::Number() const {
  using Reflection = pb::Reflection;
  const auto get = [this](auto single, auto repeated) -> double {
    const Reflection& reflection = *holder.GetReflection();
    return index < 0 ? (reflection.*single)(holder, &field)
                     : (reflection.*repeated)(holder, &field, index);
  };
  switch (field.cpp_type()) {
    case pb::FieldDescriptor::CPPTYPE_DOUBLE:
      return get(&Reflection::GetDouble, &Reflection::GetRepeatedDouble);
    case pb::FieldDescriptor::CPPTYPE_INT32:
      return get(&Reflection::GetInt32, &Reflection::GetRepeatedInt32);
    case pb::FieldDescriptor::CPPTYPE_ENUM:
      return get(&Reflection::GetEnumValue, &Reflection::GetRepeatedEnumValue);
    default:
      return get(&Reflection::GetUInt32, &Reflection::GetRepeatedUInt32);
  }
}

std::string SchemaValue::Text() const {
  if (field.cpp_type() != pb::FieldDescriptor::CPPTYPE_STRING) {
    return fmt::to_string(Number());
  }
  const pb::Reflection& reflection = *holder.GetReflection();
  return index < 0 ? reflection.GetString(holder, &field)
                   : reflection.GetRepeatedString(holder, &field, index);
}

const pb::Message& SchemaValue::Message() const {
  const pb::Reflection& reflection = *holder.GetReflection();
  return index < 0 ? reflection.GetMessage(holder, &field)
                   : reflection.GetRepeatedMessage(holder, &field, index);
}

void WalkSchema(const pb::Message& root, const ValueVisitor& visit) {
  WalkMessage(root, "", visit);
}

}  // namespace retake
