#ifndef COMMON_JSON_NAMES_H_
#define COMMON_JSON_NAMES_H_

#include <google/protobuf/message.h>

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

// Matches the names that people write, in any letter case and with or without
// separators, to fields, enum values and map keys.
namespace retake {

absl::StatusOr<const google::protobuf::FieldDescriptor*> FindField(
    const google::protobuf::Descriptor& type, std::string_view name);

absl::StatusOr<int> FindEnumNumber(const google::protobuf::EnumDescriptor& type,
                                   std::string_view name);

// The key of a map's entry, as it is written in JSON and paths.
std::string MapKeyText(const google::protobuf::Message& entry);
absl::Status SetMapKey(std::string_view text, google::protobuf::Message& entry);

}  // namespace retake

#endif  // COMMON_JSON_NAMES_H_
