// Mutator::Fields, which follows the schema.

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>

#include "common/text.h"
#include "retake/v1/options.pb.h"
#include "tests/fuzz/mutator.h"

namespace retake::fuzz {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

std::vector<const FieldDescriptor*> FieldsSetIn(const Message& message) {
  std::vector<const FieldDescriptor*> fields;
  message.GetReflection()->ListFields(message, &fields);
  return fields;
}

class FieldChanger {
 public:
  FieldChanger(Mutator& mutator, Message& root)
      : mutator_(mutator), dice_(mutator.dice()) {
    Gather(root);
  }

  // Each type is as likely as any other, however many messages it has.
  void ChangeOne() {
    const auto type = std::next(by_type_.begin(), dice_.Below(by_type_.size()));
    Change(*dice_.Pick(type->second));
  }

 private:
  void Gather(Message& message) {
    by_type_[message.GetTypeName()].push_back(&message);
    const Reflection& access = *message.GetReflection();
    for (const FieldDescriptor* field : FieldsSetIn(message)) {
      if (field->type() == FieldDescriptor::TYPE_STRING &&
          !field->is_repeated()) {
        texts_.push_back(access.GetString(message, field));
      }
      if (field->message_type() == nullptr) continue;
      if (!field->is_repeated()) {
        Gather(*access.MutableMessage(&message, field));
        continue;
      }
      for (int i = 0; i < access.FieldSize(message, field); ++i) {
        Gather(*access.MutableRepeatedMessage(&message, field, i));
      }
    }
  }

  void Change(Message& message) {
    const auto& type = *message.GetDescriptor();
    if (type.field_count() == 0) return;
    const auto set = FieldsSetIn(message);
    const FieldDescriptor* field =
        set.empty() || dice_.OneIn(2)
            ? type.field(dice_.Below(type.field_count()))
            : dice_.Pick(set);
    const Reflection& access = *message.GetReflection();
    if (dice_.OneIn(12)) return access.ClearField(&message, field);
    const int size =
        field->is_repeated() ? access.FieldSize(message, field) : 0;
    const bool drop = size > 0 && dice_.OneIn(4);
    if (!drop) Put(message, field);
    if (size == 0) return;
    // The last element takes the place of another, which may then go.
    access.SwapElements(&message, field, dice_.Below(size),
                        drop ? size - 1 : size);
    if (drop || (field->message_type() == nullptr && !dice_.OneIn(3))) {
      access.RemoveLast(&message, field);
    }
  }

  // Sets a field, or appends to a repeated one.
  void Put(Message& message, const FieldDescriptor* field) {
    const Reflection& access = *message.GetReflection();
    const auto put = [&](auto set, auto add, auto value) {
      (access.*(field->is_repeated() ? add : set))(&message, field, value);
    };
    switch (field->cpp_type()) {
      case FieldDescriptor::CPPTYPE_BOOL:
        return put(&Reflection::SetBool, &Reflection::AddBool, dice_.OneIn(2));
      case FieldDescriptor::CPPTYPE_ENUM:
        return put(&Reflection::SetEnumValue, &Reflection::AddEnumValue,
                   dice_.OneIn(12)
                       ? Whole(*field)
                       : dice_.Below(field->enum_type()->value_count()));
      case FieldDescriptor::CPPTYPE_INT32:
        return put(&Reflection::SetInt32, &Reflection::AddInt32, Whole(*field));
      case FieldDescriptor::CPPTYPE_UINT32:
        return put(&Reflection::SetUInt32, &Reflection::AddUInt32,
                   Whole(*field));
      case FieldDescriptor::CPPTYPE_INT64:
        return put(&Reflection::SetInt64, &Reflection::AddInt64, Whole(*field));
      case FieldDescriptor::CPPTYPE_UINT64:
        return put(&Reflection::SetUInt64, &Reflection::AddUInt64,
                   Whole(*field));
      case FieldDescriptor::CPPTYPE_FLOAT:
        return put(&Reflection::SetFloat, &Reflection::AddFloat, Whole(*field));
      case FieldDescriptor::CPPTYPE_DOUBLE:
        return put(&Reflection::SetDouble, &Reflection::AddDouble,
                   Number(*field));
      case FieldDescriptor::CPPTYPE_STRING:
        return put(&Reflection::SetString, &Reflection::AddString,
                   TextFor(message, field));
      case FieldDescriptor::CPPTYPE_MESSAGE:
        return PutMessage(message, field);
    }
  }

  void PutMessage(Message& message, const FieldDescriptor* field) {
    // It is copied first, since setting one field of a oneof frees the others.
    std::unique_ptr<Message> like;
    const auto known = by_type_.find(field->message_type()->full_name());
    if (known != by_type_.end() && !dice_.OneIn(3)) {
      const Message& model = *dice_.Pick(known->second);
      like.reset(model.New());
      like->CopyFrom(model);
    }
    by_type_.clear();
    const Reflection& access = *message.GetReflection();
    Message& inner = field->is_repeated()
                         ? *access.AddMessage(&message, field)
                         : *access.MutableMessage(&message, field);
    if (like != nullptr) inner.CopyFrom(*like);
    if (field->is_map()) return Put(inner, field->message_type()->map_key());
    for (int left = like != nullptr ? 1 : 3; left > 0 && budget_ > 0; --left) {
      --budget_;
      Change(inner);
    }
  }

  std::string TextFor(const Message& message, const FieldDescriptor* field) {
    std::string text = field->is_repeated()
                           ? ""
                           : message.GetReflection()->GetString(message, field);
    if (field->type() == FieldDescriptor::TYPE_BYTES) {
      mutator_.Overwrite(text);
      return text;
    }
    if (!texts_.empty() && dice_.OneIn(2)) return dice_.Pick(texts_);
    if (dice_.OneIn(2)) return dice_.Pick(mutator_.dictionary().words);
    mutator_.Text(text);
    return IsUtf8(text) ? text : Printable(text);
  }

  double Number(const FieldDescriptor& field) {
    constexpr std::array kOdd = {-0.0,
                                 1e-300,
                                 0.0004,
                                 0.001,
                                 -0.001,
                                 0.1,
                                 -1.0,
                                 64.0,
                                 1000.0,
                                 -1000.0,
                                 4096.0,
                                 8192.0,
                                 36000.0,
                                 1e6,
                                 1e15,
                                 1e300,
                                 std::numeric_limits<double>::infinity(),
                                 std::numeric_limits<double>::quiet_NaN()};
    const double least = field.options().GetExtension(v1::least);
    const double most = field.options().GetExtension(v1::most);
    if (most > least && dice_.OneIn(2)) return dice_.OneIn(3) ? least : most;
    if (dice_.OneIn(2)) return dice_.Pick(kOdd);
    return dice_.Between(0, dice_.OneIn(2) ? 4 : 64);
  }

  int64_t Whole(const FieldDescriptor& field) {
    const std::vector<uint64_t>& ids = mutator_.dictionary().ids;
    if (field.type() == FieldDescriptor::TYPE_FIXED64 && !ids.empty() &&
        !dice_.OneIn(8)) {
      return dice_.Pick(ids);
    }
    constexpr std::array<int64_t, 5> kOdd = {-1, INT32_MAX, INT32_MIN, 16, 17};
    if (dice_.OneIn(4)) return dice_.Pick(kOdd);
    const double number = Number(field);
    return std::abs(number) <= 1e15 ? std::llround(number) : 0;
  }

  Mutator& mutator_;
  Dice& dice_;
  std::map<std::string, std::vector<Message*>> by_type_;
  std::vector<std::string> texts_;
  // Bounds the growth of recursive types.
  int budget_ = 12;
};

}  // namespace

void Mutator::Fields(Message& root) { FieldChanger(*this, root).ChangeOne(); }

}  // namespace retake::fuzz
