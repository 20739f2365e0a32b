#include "common/json/writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "common/ids.h"
#include "common/integer_math.h"
#include "common/json/names.h"
#include "common/json/scalar.h"

namespace retake {
namespace {

namespace pb = google::protobuf;

class JsonWriter {
 public:
  explicit JsonWriter(JsonStyle style) : style_(style) {}

  std::string Take() && { return std::move(out_); }

  void WriteMessage(const pb::Message& message) {
    if (IsPlainValue(message.GetDescriptor())) return WritePlain(message);
    if (style_.pretty && depth_ > 0 && WriteOnOneLine(message)) return;
    const pb::Descriptor& type = *message.GetDescriptor();
    Open('{');
    for (int i = 0; i < type.field_count(); ++i) {
      if (!IsWritten(message, *type.field(i))) continue;
      NextItem();
      WriteKey(type.field(i)->name());
      WriteField(message, *type.field(i));
    }
    Close('}');
  }

  void WriteField(const pb::Message& message,
                  const pb::FieldDescriptor& field) {
    if (field.is_map()) return WriteMap(message, field);
    if (field.is_repeated()) return WriteList(message, field);
    WriteValue(message, field, -1);
  }

  void WriteValue(const pb::Message& message, const pb::FieldDescriptor& field,
                  int index) {
    using Reflection = pb::Reflection;
    const Reflection& reflection = *message.GetReflection();
    const auto get = [&](auto single, auto repeated) {
      return index < 0 ? (reflection.*single)(message, &field)
                       : (reflection.*repeated)(message, &field, index);
    };
    switch (field.cpp_type()) {
      case pb::FieldDescriptor::CPPTYPE_INT32:
        return Print(get(&Reflection::GetInt32, &Reflection::GetRepeatedInt32));
      case pb::FieldDescriptor::CPPTYPE_INT64:
        return Print(get(&Reflection::GetInt64, &Reflection::GetRepeatedInt64));
      case pb::FieldDescriptor::CPPTYPE_UINT32:
        return Print(
            get(&Reflection::GetUInt32, &Reflection::GetRepeatedUInt32));
      case pb::FieldDescriptor::CPPTYPE_UINT64: {
        const uint64_t value =
            get(&Reflection::GetUInt64, &Reflection::GetRepeatedUInt64);
        return field.type() == pb::FieldDescriptor::TYPE_FIXED64
                   ? WriteString(Hex(value))
                   : Print(value);
      }
      case pb::FieldDescriptor::CPPTYPE_DOUBLE:
        return WriteReal(
            get(&Reflection::GetDouble, &Reflection::GetRepeatedDouble));
      case pb::FieldDescriptor::CPPTYPE_FLOAT:
        return WriteReal(
            get(&Reflection::GetFloat, &Reflection::GetRepeatedFloat));
      case pb::FieldDescriptor::CPPTYPE_BOOL:
        return Print(get(&Reflection::GetBool, &Reflection::GetRepeatedBool));
      case pb::FieldDescriptor::CPPTYPE_ENUM:
        return WriteEnum(
            *field.enum_type(),
            get(&Reflection::GetEnumValue, &Reflection::GetRepeatedEnumValue));
      case pb::FieldDescriptor::CPPTYPE_STRING: {
        const std::string value =
            get(&Reflection::GetString, &Reflection::GetRepeatedString);
        return WriteString(field.type() == pb::FieldDescriptor::TYPE_BYTES
                               ? absl::Base64Escape(value)
                               : value);
      }
      case pb::FieldDescriptor::CPPTYPE_MESSAGE:
        return WriteMessage(
            index < 0 ? reflection.GetMessage(message, &field)
                      : reflection.GetRepeatedMessage(message, &field, index));
    }
  }

 private:
  bool IsPresent(const pb::Message& message,
                 const pb::FieldDescriptor& field) const {
    const pb::Reflection& reflection = *message.GetReflection();
    if (field.is_repeated()) return reflection.FieldSize(message, &field) > 0;
    // Protobuf counts a negative zero as a value of its own.
    if (field.cpp_type() == pb::FieldDescriptor::CPPTYPE_DOUBLE &&
        !field.has_presence() && !style_.negative_zero) {
      return reflection.GetDouble(message, &field) != 0;
    }
    return reflection.HasField(message, &field);
  }

  bool IsWritten(const pb::Message& message,
                 const pb::FieldDescriptor& field) const {
    return (style_.defaults && !field.has_presence()) ||
           IsPresent(message, field);
  }

  void WritePlain(const pb::Message& value) {
    const auto* held = value.GetReflection()->GetOneofFieldDescriptor(
        value, value.GetDescriptor()->oneof_decl(0));
    held != nullptr ? WriteValue(value, *held, -1) : Print("null");
  }

  // A small message on one line makes one changed object one changed line.
  bool WriteOnOneLine(const pb::Message& message) {
    constexpr size_t kMostBytes = 400;
    constexpr size_t kLongestNested = 100;
    if (message.ByteSizeLong() > kMostBytes) return false;
    JsonWriter line(
        {.defaults = style_.defaults, .negative_zero = style_.negative_zero});
    line.spaced_ = true;
    line.WriteMessage(message);
    if (line.out_.size() > kLongestNested &&
        message.GetDescriptor()->name() != "Entity") {
      return false;
    }
    out_ += line.out_;
    return true;
  }

  void WriteMap(const pb::Message& message, const pb::FieldDescriptor& field) {
    const pb::Reflection& reflection = *message.GetReflection();
    const pb::Descriptor& type = *field.message_type();
    std::vector<std::pair<std::string, const pb::Message*>> entries;
    for (int i = 0; i < reflection.FieldSize(message, &field); ++i) {
      const auto& entry = reflection.GetRepeatedMessage(message, &field, i);
      entries.emplace_back(MapKeyText(entry), &entry);
    }
    const bool numeric =
        type.map_key()->cpp_type() != pb::FieldDescriptor::CPPTYPE_STRING;
    std::ranges::sort(entries, [numeric](const auto& a, const auto& b) {
      return numeric && a.first.size() != b.first.size()
                 ? a.first.size() < b.first.size()
                 : a.first < b.first;
    });
    Open('{');
    for (const auto& [key, entry] : entries) {
      NextItem();
      WriteKey(key);
      WriteValue(*entry, *type.map_value(), -1);
    }
    Close('}');
  }

  // Long lists of numbers are square grids, and get a line for each row.
  void WriteList(const pb::Message& message, const pb::FieldDescriptor& field) {
    const int size = message.GetReflection()->FieldSize(message, &field);
    const bool one_a_line =
        field.cpp_type() == pb::FieldDescriptor::CPPTYPE_MESSAGE ||
        field.cpp_type() == pb::FieldDescriptor::CPPTYPE_STRING;
    const int64_t per_line = one_a_line ? 1 : SquareRoot(size);
    Open('[');
    for (int i = 0; i < size; ++i) {
      if (i % per_line == 0) {
        NextItem();
      } else {
        out_ += spaced_ ? ", " : ",";
      }
      WriteValue(message, field, i);
    }
    Close(']');
  }

  void WriteEnum(const pb::EnumDescriptor& type, int number) {
    const pb::EnumValueDescriptor* value = type.FindValueByNumber(number);
    if (value == nullptr) return Print(number);
    if (value != last_enum_) last_enum_name_ = ShortName(*value);
    last_enum_ = value;
    WriteString(last_enum_name_);
  }

  template <typename Real>
  void WriteReal(Real value) {
    if (!std::isfinite(value)) return Print("null");
    if (value != 0) return Print(value);
    Print(style_.negative_zero && std::signbit(value) ? "-0.0" : "0");
  }

  void WriteString(std::string_view text) { out_ += JsonString(text); }

  void WriteKey(std::string_view key) {
    WriteString(key);
    out_ += style_.pretty || spaced_ ? ": " : ":";
  }

  template <typename T>
  void Print(const T& value) {
    fmt::format_to(std::back_inserter(out_), "{}", value);
  }

  void Open(char bracket) {
    out_ += bracket;
    ++depth_;
    first_item_ = true;
  }

  void NextItem() {
    if (!std::exchange(first_item_, false)) out_ += spaced_ ? ", " : ",";
    BreakLine();
  }

  void Close(char bracket) {
    --depth_;
    if (!std::exchange(first_item_, false)) BreakLine();
    out_ += bracket;
  }

  void BreakLine() {
    if (style_.pretty) out_.append(1, '\n').append(depth_ * 2, ' ');
  }

  JsonStyle style_;
  bool spaced_ = false;
  std::string out_;
  size_t depth_ = 0;
  bool first_item_ = false;
  const pb::EnumValueDescriptor* last_enum_ = nullptr;
  std::string last_enum_name_;
};

}  // namespace

std::string ToJson(const pb::Message& message, JsonStyle style) {
  JsonWriter writer(style);
  writer.WriteMessage(message);
  return std::move(writer).Take();
}

std::string FieldToJson(const pb::Message& message,
                        const pb::FieldDescriptor& field, int index,
                        JsonStyle style) {
  JsonWriter writer(style);
  if (index < 0) {
    writer.WriteField(message, field);
  } else {
    writer.WriteValue(message, field, index);
  }
  return std::move(writer).Take();
}

std::string ShortName(const pb::EnumValueDescriptor& value) {
  // TICK_STATUS_VALID belongs to TickStatus: one word for each capital.
  size_t start = 0;
  for (const char letter : value.type()->name()) {
    if (absl::ascii_isupper(letter)) start = value.name().find('_', start) + 1;
  }
  return absl::AsciiStrToLower(value.name().substr(start));
}

}  // namespace retake
