#ifndef COMMON_JSON_READER_H_
#define COMMON_JSON_READER_H_

#include <google/protobuf/message.h>

#include <string_view>

#include "absl/status/status.h"

namespace retake {

// Reads JSON in the form that ToJson() writes, into an empty `message`. Keys
// and enum values match in any letter case. An error gives the line and the
// path of the field.
absl::Status FromJson(std::string_view json,
                      google::protobuf::Message& message);

// Replaces one field of `message`. Paths in errors start with `path`.
absl::Status FieldFromJson(std::string_view json, std::string_view path,
                           const google::protobuf::FieldDescriptor& field,
                           google::protobuf::Message& message);

}  // namespace retake

#endif  // COMMON_JSON_READER_H_
