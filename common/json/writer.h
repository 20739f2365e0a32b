#ifndef COMMON_JSON_WRITER_H_
#define COMMON_JSON_WRITER_H_

#include <google/protobuf/message.h>

#include <string>
#include <string_view>

namespace retake {

struct JsonStyle {
  // Several lines, laid out to diff well, in place of one.
  bool pretty = false;
  // Also write fields that hold their default, unless they track presence.
  bool defaults = false;
  // Write a negative zero as "-0.0", though it means the same as 0.
  bool negative_zero = false;
};

// Retake's JSON form of a message. Equal messages give equal text. It differs
// from Protobuf's own mapping: keys are snake_case and maps are sorted; enum
// values are short and lower-case ("lava"); 64-bit counts are numbers; and
// fixed64 fields, which are ids and hashes, are 16 hexadecimal digits.
std::string ToJson(const google::protobuf::Message& message,
                   JsonStyle style = {});

// One field of `message`. With an `index`, one element of a repeated field.
std::string FieldToJson(const google::protobuf::Message& message,
                        const google::protobuf::FieldDescriptor& field,
                        int index = -1, JsonStyle style = {});

// The short form of an enum value: "lava" for GROUND_LAVA.
std::string ShortName(const google::protobuf::EnumValueDescriptor& value);

template <typename Enum>
std::string EnumName(Enum value) {
  const auto* known =
      google::protobuf::GetEnumDescriptor<Enum>()->FindValueByNumber(value);
  return known != nullptr ? ShortName(*known) : std::to_string(value);
}

}  // namespace retake

#endif  // COMMON_JSON_WRITER_H_
