#include "editor_client/cli/edits/json_keys.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "common/json/reader.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/arguments.h"

namespace retake::cli {
namespace {

std::string PlainKey(const std::string& key) {
  std::string plain = absl::AsciiStrToLower(key);
  std::erase_if(plain,
                [](char letter) { return letter == '_' || letter == '-'; });
  return plain;
}

absl::Status WrongValue(const std::string& key, std::string_view wanted,
                        const nlohmann::json& found) {
  return BadInput("'{}' needs {}, not {}", key, wanted, Quoted(found.dump()));
}

}  // namespace

absl::StatusOr<JsonKeys> JsonKeys::Of(const nlohmann::json& object) {
  if (!object.is_object())
    return BadInput("expected an object in {{ }}, but found {}",
                    Quoted(object.dump()));
  JsonKeys keys;
  for (const auto& item : object.items()) {
    if (!keys.entries_
             .emplace(PlainKey(item.key()), Entry{item.key(), &item.value()})
             .second)
      return BadInput("{} is given twice", Quoted(item.key()));
  }
  return keys;
}

absl::Status JsonKeys::Only(const std::vector<std::string>& known) const {
  for (const auto& [key, entry] : entries_) {
    if (std::ranges::count(known, key, PlainKey) == 0)
      return BadInput("unknown key {}{}", Quoted(entry.spelling),
                      Suggestion(entry.spelling, known));
  }
  return absl::OkStatus();
}

bool JsonKeys::Has(const std::string& key) const {
  const auto found = entries_.find(PlainKey(key));
  return found != entries_.end() && !found->second.value->is_null();
}

absl::StatusOr<const nlohmann::json*> JsonKeys::Value(
    const std::string& key) const {
  const auto found = entries_.find(PlainKey(key));
  if (found == entries_.end()) return BadInput("'{}' is missing", key);
  return found->second.value;
}

absl::StatusOr<std::string> JsonKeys::Text(const std::string& key) const {
  ASSIGN_OR_RETURN(const auto* value, Value(key));
  if (!value->is_string()) return WrongValue(key, "text in quotes", *value);
  return value->get<std::string>();
}

absl::StatusOr<double> JsonKeys::Number(const std::string& key) const {
  ASSIGN_OR_RETURN(const auto* value, Value(key));
  if (!value->is_number()) return WrongValue(key, "a number", *value);
  return value->get<double>();
}

absl::StatusOr<uint32_t> JsonKeys::Count(const std::string& key) const {
  ASSIGN_OR_RETURN(const auto* value, Value(key));
  const double number = value->is_number() ? value->get<double>() : -1;
  if (number < 0 || number > UINT32_MAX || number != std::floor(number))
    return WrongValue(key, "a whole number, 0 or more", *value);
  return static_cast<uint32_t>(number);
}

absl::StatusOr<v1::Place> JsonKeys::Place(const std::string& key) const {
  ASSIGN_OR_RETURN(const auto* value, Value(key));
  std::string text;
  if (value->is_string()) {
    text = value->get<std::string>();
  } else if (value->is_array() && value->size() == 2) {
    text = value->front().dump() + "," + value->back().dump();
  } else if (v1::Place place;
             value->size() == 2 && FromJson(value->dump(), place).ok()) {
    return place;
  }
  if (const auto place = ParsePlace(text)) return *place;
  return WrongValue(key, "a place in metres, such as [120, 64.5]", *value);
}

}  // namespace retake::cli
