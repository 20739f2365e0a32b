#ifndef COMMON_JSON_SCALAR_H_
#define COMMON_JSON_SCALAR_H_

#include <google/protobuf/message.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "absl/status/status.h"

namespace retake {

using JsonScalar = std::variant<bool, int64_t, uint64_t, double, std::string>;

// Whether `type` is v1::Value, which is written as the scalar that it holds, or
// as null.
bool IsPlainValue(const google::protobuf::Descriptor* type);

// Sets a field, or appends to a repeated one, if `value` suits its type.
absl::Status StoreScalar(JsonScalar value,
                         const google::protobuf::FieldDescriptor& field,
                         google::protobuf::Message& message);

// What one value of `field` looks like, for messages: "a number".
std::string ExpectedValue(const google::protobuf::FieldDescriptor& field);

std::string DescribeScalar(const JsonScalar& value);

// UTF-8 `text` in quotes. Saved states hold this form, so it never changes.
std::string JsonString(std::string_view text);

}  // namespace retake

#endif  // COMMON_JSON_SCALAR_H_
