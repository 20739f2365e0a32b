#include "sim_server/rts/script/spidermonkey/json_values.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "common/json/scalar.h"
#include "common/limits.h"
#include "common/status.h"
#include "common/text.h"

namespace retake::rts::javascript {
namespace {

// How a path goes on to the property `key`.
std::string PropertyLabel(std::string_view key) {
  constexpr size_t kLongestWord = 60;
  const bool is_word = !key.empty() && key.size() <= kLongestWord &&
                       !absl::ascii_isdigit(key[0]) &&
                       std::all_of(key.begin(), key.end(), [](char c) {
                         return absl::ascii_isalnum(c) || c == '_' || c == '$';
                       });
  return is_word ? fmt::format(".{}", key) : fmt::format("[{}]", Quoted(key));
}

class ValueWriter {
 public:
  ValueWriter(JSContext* context, Fidelity fidelity, size_t most_bytes)
      : context_(context),
        exact_(fidelity == Fidelity::kExact),
        most_bytes_(most_bytes) {}

  absl::StatusOr<std::string> Write(JS::HandleValue value,
                                    std::string_view name) {
    places_.push_back({0, 0, std::string(name)});
    RETURN_IF_ERROR(WriteValue(value, 0));
    return std::move(json_);
  }

 private:
  // Where a value is. Places are named by their index in `places_`.
  struct Place {
    size_t parent;
    size_t depth;
    std::string label;
  };

  size_t Enter(size_t parent, std::string label) {
    places_.push_back({parent, places_[parent].depth + 1, std::move(label)});
    return places_.size() - 1;
  }
  std::string PathOf(size_t place) const {
    return (place == 0 ? "" : PathOf(places_[place].parent)) +
           places_[place].label;
  }
  absl::Status Refuse(size_t place, std::string_view what) const {
    return BadInput("{} {}", PathOf(place), what);
  }
  absl::Status TooLarge(size_t place) const {
    return BadInput("{} is larger than {} bytes as JSON, by {}",
                    places_[0].label, most_bytes_, PathOf(place));
  }
  absl::Status Unreadable(size_t place) const {
    JS_ClearPendingException(context_);
    return Refuse(place, "cannot be read");
  }

  absl::Status WriteValue(JS::HandleValue value, size_t place) {
    if (value.isObject()) {
      const JS::RootedObject object(context_, &value.toObject());
      RETURN_IF_ERROR(WriteObject(object, place));
    } else if (value.isString()) {
      ASSIGN_OR_RETURN(const std::string text, TextOf(value.toString(), place));
      json_ += JsonString(text);
    } else if (value.isNumber()) {
      RETURN_IF_ERROR(WriteNumber(value.toNumber(), place));
    } else if (value.isBoolean()) {
      json_ += value.toBoolean() ? "true" : "false";
    } else if (value.isNull()) {
      json_ += "null";
    } else if (value.isUndefined()) {
      return Refuse(place, "is undefined");
    } else {
      return Refuse(place, value.isSymbol() ? "is a symbol" : "is a BigInt");
    }
    return json_.size() > most_bytes_ ? TooLarge(place) : absl::OkStatus();
  }

  absl::Status WriteNumber(double number, size_t place) {
    char digits[JS::MaximumNumberToStringLength];
    JS::NumberToString(number, digits);
    if (!std::isfinite(number))
      return Refuse(place, fmt::format("is {}", digits));
    if (exact_ && number == 0 && std::signbit(number)) json_ += '-';
    json_ += digits;
    return absl::OkStatus();
  }

  absl::StatusOr<std::string> TextOf(JSString* string, size_t place) const {
    const size_t length = JS::GetStringLength(string);
    if (length > most_bytes_) return TooLarge(place);
    JSLinearString* linear = JS_EnsureLinearString(context_, string);
    if (linear == nullptr) return Unreadable(place);
    const auto half_at = [&](size_t i) {
      return i < length ? JS::GetLinearStringCharAt(linear, i) & 0xfc00 : 0;
    };
    for (size_t i = 0; i < length; ++i) {
      if (half_at(i) == 0xdc00 ||
          (half_at(i) == 0xd800 && half_at(++i) != 0xdc00)) {
        return Refuse(place, "has half a character (a lone surrogate)");
      }
    }
    std::string text(JS::GetDeflatedUTF8StringLength(linear), '\0');
    JS::DeflateStringToUTF8Buffer(linear,
                                  mozilla::Span(text.data(), text.size()));
    return text;
  }

  absl::Status CheckPlain(JS::HandleObject object, size_t place) {
    if (JS::IsCallable(object)) return Refuse(place, "is a function");
    const std::string_view kind = JS::GetClass(object)->name;
    if (kind != "Object" && kind != "Array") {
      return Refuse(place, fmt::format("is of the class {}", kind));
    }
    JS::RootedObject prototype(context_);
    bool extensible = false;
    if (!JS_GetPrototype(context_, object, &prototype) ||
        !JS_IsExtensible(context_, object, &extensible)) {
      return Unreadable(place);
    }
    if (prototype == nullptr) return Refuse(place, "has no prototype");
    if (prototype != (kind == "Array"
                          ? JS::GetRealmArrayPrototype(context_)
                          : JS::GetRealmObjectPrototype(context_))) {
      return Refuse(place, "is an instance of a class");
    }
    if (exact_ && !extensible) return Refuse(place, "is frozen or sealed");
    if (places_[place].depth >= kMaxNesting) {
      return Refuse(place,
                    fmt::format("is nested more than {} deep", kMaxNesting));
    }
    const auto [first, is_new] = seen_.emplace(object.get(), place);
    if (is_new) return absl::OkStatus();
    return Refuse(
        place, fmt::format("is the same object as {}", PathOf(first->second)));
  }

  absl::Status WriteObject(JS::HandleObject object, size_t place) {
    RETURN_IF_ERROR(CheckPlain(object, place));
    const bool is_array =
        JS::GetClass(object)->name == std::string_view("Array");
    uint32_t length = 0;
    if (is_array && !JS::GetArrayLength(context_, object, &length))
      return Unreadable(place);
    JS::RootedIdVector keys(context_);
    if (!js::GetPropertyKeys(context_, object,
                             JSITER_OWNONLY | JSITER_HIDDEN | JSITER_SYMBOLS,
                             &keys)) {
      return Unreadable(place);
    }
    json_ += is_array ? '[' : '{';
    RETURN_IF_ERROR(is_array ? WriteElements(object, keys, length, place)
                             : WriteProperties(object, keys, place));
    json_ += is_array ? ']' : '}';
    // Only a cycle is then found twice.
    if (!exact_) seen_.erase(object.get());
    return absl::OkStatus();
  }

  // An array's keys are its indices in order, "length", and then any others.
  absl::Status WriteElements(JS::HandleObject array, JS::HandleIdVector keys,
                             uint32_t length, size_t place) {
    for (uint32_t i = 0; i < length; ++i) {
      const size_t element = Enter(place, fmt::format("[{}]", i));
      if (keys[i].get() != JS::PropertyKey::Int(i))
        return Refuse(element, "is a hole");
      if (i > 0) json_ += ',';
      RETURN_IF_ERROR(WriteMember(array, keys[i], element));
    }
    JS::Rooted<mozilla::Maybe<JS::PropertyDescriptor>> size(context_);
    if (!JS_GetOwnPropertyDescriptor(context_, array, "length", &size))
      return Unreadable(place);
    if (exact_ && !size->writable()) return Refuse(place, "has a fixed length");
    if (keys.length() == length + 1) return absl::OkStatus();
    ASSIGN_OR_RETURN(const std::string name, NameOf(keys[length + 1], place));
    return Refuse(Enter(place, PropertyLabel(name)),
                  "is a named property of an array");
  }

  absl::Status WriteProperties(JS::HandleObject object, JS::HandleIdVector keys,
                               size_t place) {
    for (size_t i = 0; i < keys.length(); ++i) {
      ASSIGN_OR_RETURN(const std::string name, NameOf(keys[i], place));
      if (i > 0) json_ += ',';
      json_ += JsonString(name);
      json_ += ':';
      RETURN_IF_ERROR(
          WriteMember(object, keys[i], Enter(place, PropertyLabel(name))));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::string> NameOf(JS::HandleId key, size_t place) const {
    if (key.isSymbol()) return Refuse(place, "has a symbol as a key");
    if (key.isInt()) return std::to_string(key.toInt());
    return TextOf(key.toString(), place);
  }

  absl::Status WriteMember(JS::HandleObject object, JS::HandleId key,
                           size_t place) {
    JS::Rooted<mozilla::Maybe<JS::PropertyDescriptor>> found(context_);
    if (!JS_GetOwnPropertyDescriptorById(context_, object, key, &found) ||
        found.isNothing()) {
      return Unreadable(place);
    }
    if (found->isAccessorDescriptor())
      return Refuse(place, "is a getter or setter");
    if (!found->enumerable()) return Refuse(place, "is not enumerable");
    if (exact_ && !(found->writable() && found->configurable()))
      return Refuse(place, "is read-only");
    const JS::RootedValue value(context_, found->value());
    return WriteValue(value, place);
  }

  JSContext* const context_;
  const bool exact_;
  const size_t most_bytes_;
  std::string json_;
  std::vector<Place> places_;
  absl::flat_hash_map<const JSObject*, size_t> seen_;
};

}  // namespace

absl::StatusOr<std::string> StoreValue(JSContext* context,
                                       JS::HandleValue value,
                                       std::string_view name, Fidelity fidelity,
                                       size_t most_bytes) {
  return ValueWriter(context, fidelity, most_bytes).Write(value, name);
}

bool RestoreValue(JSContext* context, std::string_view json,
                  JS::MutableHandleValue value) {
  const JS::RootedString text(
      context,
      JS_NewStringCopyUTF8N(context, JS::UTF8Chars(json.data(), json.size())));
  return text != nullptr && JS_ParseJSON(context, text, value);
}

}  // namespace retake::rts::javascript
