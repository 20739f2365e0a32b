#include "common/json/scalar.h"

#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "absl/strings/escaping.h"
#include "common/ids.h"
#include "common/json/names.h"
#include "common/status.h"
#include "common/text.h"
#include "retake/v1/basics.pb.h"

namespace retake {
namespace {

namespace pb = google::protobuf;

std::optional<double> AsReal(const JsonScalar& value) {
  if (const auto* real = std::get_if<double>(&value)) return *real;
  if (const auto* whole = std::get_if<int64_t>(&value)) return *whole;
  if (const auto* whole = std::get_if<uint64_t>(&value)) return *whole;
  return std::nullopt;
}

template <typename Integer>
std::optional<Integer> AsInteger(const JsonScalar& value) {
  const auto narrow = [](auto whole) -> std::optional<Integer> {
    if (!std::in_range<Integer>(whole)) return std::nullopt;
    return static_cast<Integer>(whole);
  };
  if (const auto* whole = std::get_if<int64_t>(&value)) return narrow(*whole);
  if (const auto* whole = std::get_if<uint64_t>(&value)) return narrow(*whole);
  const auto* real = std::get_if<double>(&value);
  if (real == nullptr || *real != std::trunc(*real) || std::abs(*real) > 1e15) {
    return std::nullopt;
  }
  return narrow(static_cast<int64_t>(*real));
}

template <typename T>
std::optional<T> AsExactly(const JsonScalar& value) {
  const T* held = std::get_if<T>(&value);
  return held != nullptr ? std::optional<T>(*held) : std::nullopt;
}

std::optional<std::string> AsBytes(const JsonScalar& value) {
  const auto* text = std::get_if<std::string>(&value);
  std::string bytes;
  if (text == nullptr || !absl::Base64Unescape(*text, &bytes)) {
    return std::nullopt;
  }
  return bytes;
}

template <typename Integer>
std::string WholeNumberRange() {
  return fmt::format("a whole number from {} to {}",
                     std::numeric_limits<Integer>::min(),
                     std::numeric_limits<Integer>::max());
}

void StorePlainValue(JsonScalar value, const pb::FieldDescriptor& field,
                     pb::Message& message) {
  v1::Value plain;
  if (const std::optional<double> number = AsReal(value)) {
    plain.set_number(*number);
  } else if (const auto* flag = std::get_if<bool>(&value)) {
    plain.set_flag(*flag);
  } else {
    plain.set_text(std::get<std::string>(std::move(value)));
  }
  message.GetReflection()->MutableMessage(&message, &field)->CopyFrom(plain);
}

}  // namespace

bool IsPlainValue(const pb::Descriptor* type) {
  return type == v1::Value::descriptor();
}

absl::Status StoreScalar(JsonScalar value, const pb::FieldDescriptor& field,
                         pb::Message& message) {
  using Field = pb::FieldDescriptor;
  using Reflection = pb::Reflection;
  const auto mismatch = [&] {
    return BadInput("expected {}, but found {}", ExpectedValue(field),
                    DescribeScalar(value));
  };
  const auto store = [&](auto converted, auto set, auto add) {
    if (!converted) return mismatch();
    (message.GetReflection()->*(field.is_repeated() ? add : set))(
        &message, &field, *std::move(converted));
    return absl::OkStatus();
  };
  const auto* text = std::get_if<std::string>(&value);
  switch (field.cpp_type()) {
    case Field::CPPTYPE_INT32:
      return store(AsInteger<int32_t>(value), &Reflection::SetInt32,
                   &Reflection::AddInt32);
    case Field::CPPTYPE_INT64:
      return store(AsInteger<int64_t>(value), &Reflection::SetInt64,
                   &Reflection::AddInt64);
    case Field::CPPTYPE_UINT32:
      return store(AsInteger<uint32_t>(value), &Reflection::SetUInt32,
                   &Reflection::AddUInt32);
    case Field::CPPTYPE_UINT64:
      return store(field.type() == Field::TYPE_FIXED64
                       ? ParseHex(text != nullptr ? *text : "")
                       : AsInteger<uint64_t>(value),
                   &Reflection::SetUInt64, &Reflection::AddUInt64);
    case Field::CPPTYPE_DOUBLE:
      return store(AsReal(value), &Reflection::SetDouble,
                   &Reflection::AddDouble);
    case Field::CPPTYPE_FLOAT:
      return store(AsReal(value), &Reflection::SetFloat, &Reflection::AddFloat);
    case Field::CPPTYPE_BOOL:
      return store(AsExactly<bool>(value), &Reflection::SetBool,
                   &Reflection::AddBool);
    case Field::CPPTYPE_STRING:
      return store(field.type() == Field::TYPE_BYTES
                       ? AsBytes(value)
                       : AsExactly<std::string>(value),
                   &Reflection::SetString, &Reflection::AddString);
    case Field::CPPTYPE_ENUM: {
      if (text == nullptr) return mismatch();
      ASSIGN_OR_RETURN(const int number,
                       FindEnumNumber(*field.enum_type(), *text));
      return store(std::optional(number), &Reflection::SetEnumValue,
                   &Reflection::AddEnumValue);
    }
    case Field::CPPTYPE_MESSAGE:
      if (!IsPlainValue(field.message_type())) break;
      StorePlainValue(std::move(value), field, message);
      return absl::OkStatus();
  }
  return mismatch();
}

std::string ExpectedValue(const pb::FieldDescriptor& field) {
  using Field = pb::FieldDescriptor;
  if (field.type() == Field::TYPE_FIXED64) return "16 hexadecimal digits";
  if (field.type() == Field::TYPE_BYTES) return "Base64 text";
  switch (field.cpp_type()) {
    case Field::CPPTYPE_INT32:
      return WholeNumberRange<int32_t>();
    case Field::CPPTYPE_INT64:
      return WholeNumberRange<int64_t>();
    case Field::CPPTYPE_UINT32:
      return WholeNumberRange<uint32_t>();
    case Field::CPPTYPE_UINT64:
      return WholeNumberRange<uint64_t>();
    case Field::CPPTYPE_DOUBLE:
    case Field::CPPTYPE_FLOAT:
      return "a number";
    case Field::CPPTYPE_BOOL:
      return "true or false";
    case Field::CPPTYPE_STRING:
      return "text in double quotes";
    case Field::CPPTYPE_ENUM:
      return "a name in double quotes";
    case Field::CPPTYPE_MESSAGE:
      break;
  }
  return IsPlainValue(field.message_type())
             ? "a number, text in double quotes, true or false"
             : "an object in { }";
}

std::string DescribeScalar(const JsonScalar& value) {
  if (const auto* text = std::get_if<std::string>(&value)) {
    return "the text " + Quoted(*text);
  }
  return std::visit([](const auto& held) { return fmt::format("{}", held); },
                    value);
}

std::string JsonString(std::string_view text) {
  std::string out = "\"";
  const auto is_plain = [](unsigned char byte) {
    return byte >= 0x20 && byte != '"' && byte != '\\' && byte != 0x7f &&
           byte != 0xc2;
  };
  for (size_t i = 0; i < text.size(); ++i) {
    const size_t plain = i;
    while (i + 1 < text.size() && is_plain(text[i])) ++i;
    out += text.substr(plain, i - plain);
    const auto byte = static_cast<unsigned char>(text[i]);
    // C1 controls are escaped too, since the text may reach a terminal.
    const bool c1 = byte == 0xc2 && i + 1 < text.size() &&
                    static_cast<unsigned char>(text[i + 1]) < 0xa0;
    if (byte == '"' || byte == '\\') {
      out += {'\\', text[i]};
    } else if (byte == '\n') {
      out += "\\n";
    } else if (byte < 0x20 || byte == 0x7f || c1) {
      out += fmt::format("\\u{:04x}",
                         static_cast<unsigned char>(text[c1 ? ++i : i]));
    } else {
      out += text[i];
    }
  }
  out += '"';
  return out;
}

}  // namespace retake
