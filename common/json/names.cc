#include "common/json/names.h"

#include <charconv>
#include <vector>

#include "absl/strings/ascii.h"
#include "common/json/writer.h"
#include "common/status.h"
#include "common/text.h"

namespace retake {
namespace {

namespace pb = google::protobuf;

std::string Folded(std::string_view name) {
  std::string folded;
  for (const char letter : name) {
    if (letter != '_' && letter != '-') folded += absl::ascii_tolower(letter);
  }
  return folded;
}

}  // namespace

absl::StatusOr<const pb::FieldDescriptor*> FindField(const pb::Descriptor& type,
                                                     std::string_view name) {
  if (const auto* exact = type.FindFieldByName(std::string(name))) return exact;
  const std::string folded = Folded(name);
  std::vector<std::string> known;
  for (int i = 0; i < type.field_count(); ++i) {
    if (Folded(type.field(i)->name()) == folded) return type.field(i);
    known.push_back(type.field(i)->name());
  }
  return BadInput("unknown field {}{}", Quoted(name), Suggestion(name, known));
}

absl::StatusOr<int> FindEnumNumber(const pb::EnumDescriptor& type,
                                   std::string_view name) {
  const std::string prefix = Folded(type.name());
  std::string folded = Folded(name);
  if (folded.starts_with(prefix) && folded != prefix) {
    folded.erase(0, prefix.size());
  }
  for (int i = 0; i < type.value_count(); ++i) {
    if (Folded(type.value(i)->name()) == prefix + folded) {
      return type.value(i)->number();
    }
  }
  std::vector<std::string> known;
  for (int i = 0; i < type.value_count(); ++i) {
    std::string value = ShortName(*type.value(i));
    if (value != "unspecified") known.push_back(std::move(value));
  }
  return BadInput("unknown {} {}{}", prefix, Quoted(name),
                  Suggestion(name, known));
}

std::string MapKeyText(const pb::Message& entry) {
  const pb::FieldDescriptor* key = entry.GetDescriptor()->map_key();
  return key->cpp_type() == pb::FieldDescriptor::CPPTYPE_STRING
             ? entry.GetReflection()->GetString(entry, key)
             : std::to_string(entry.GetReflection()->GetUInt32(entry, key));
}

absl::Status SetMapKey(std::string_view text, pb::Message& entry) {
  const pb::FieldDescriptor* key = entry.GetDescriptor()->map_key();
  if (key->cpp_type() == pb::FieldDescriptor::CPPTYPE_STRING) {
    entry.GetReflection()->SetString(&entry, key, std::string(text));
    return absl::OkStatus();
  }
  uint32_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  if (std::to_string(number) != text) {
    return BadInput("the key {} should be a whole number", Quoted(text));
  }
  entry.GetReflection()->SetUInt32(&entry, key, number);
  return absl::OkStatus();
}

}  // namespace retake
