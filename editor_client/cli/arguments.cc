#include "editor_client/cli/arguments.h"

#include <cmath>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "common/json/writer.h"
#include "common/status.h"
#include "common/text.h"

namespace retake::cli {

void Arguments::Set(std::string name, std::string value) {
  values_.emplace(std::move(name), std::move(value));
}

std::string Arguments::Text(std::string_view name) const {
  const auto found = values_.find(name);
  return found != values_.end() ? found->second : "";
}

std::vector<std::string> Arguments::All(std::string_view name) const {
  std::vector<std::string> all;
  for (auto [at, end] = values_.equal_range(name); at != end; ++at) {
    all.push_back(at->second);
  }
  return all;
}

absl::StatusOr<uint32_t> Arguments::Count(std::string_view name) const {
  if (uint32_t value = 0; absl::SimpleAtoi(Text(name), &value)) return value;
  return BadInput("{} needs a whole number from 0 to {}, not {}", name,
                  UINT32_MAX, Quoted(Text(name)));
}

absl::StatusOr<double> Arguments::Number(std::string_view name) const {
  if (const auto value = FiniteNumber(Text(name))) return *value;
  return BadInput("{} needs a number, such as 2.5, not {}", name,
                  Quoted(Text(name)));
}

absl::StatusOr<v1::Place> Arguments::Place(std::string_view name) const {
  if (const auto place = ParsePlace(Text(name))) return *place;
  return BadInput("{} needs a place in metres, X,Z, such as 120,64.5, not {}",
                  name, Quoted(Text(name)));
}

absl::StatusOr<std::vector<std::string>> Arguments::List(
    std::string_view name) const {
  const std::string text = Text(name);
  std::vector<std::string> words =
      absl::StrSplit(text, absl::ByAnyChar(",\n"), absl::SkipWhitespace());
  if (words.empty())
    return BadInput("{} is empty; give values between commas", name);
  std::vector<std::string> values;
  for (std::string& word : words) {
    absl::StripAsciiWhitespace(&word);
    // The comma in "@X,Z" does not end a value.
    if (!values.empty() && values.back().starts_with('@') &&
        ParsePlace(values.back().substr(1) + "," + word).has_value()) {
      values.back() += "," + word;
    } else {
      values.push_back(word);
    }
  }
  return values;
}

absl::StatusOr<int> Arguments::ChoiceNumber(
    std::string_view name, std::string_view noun,
    const google::protobuf::EnumDescriptor& choices) const {
  const std::string text = absl::AsciiStrToLower(Text(name));
  for (int i = 0; i < choices.value_count(); ++i) {
    if (text != "unspecified" && ShortName(*choices.value(i)) == text)
      return choices.value(i)->number();
  }
  return BadInput("unknown {} {}{}", noun, Quoted(Text(name)),
                  Suggestion(text, ChoiceNames(choices)));
}

std::vector<std::string> ChoiceNames(
    const google::protobuf::EnumDescriptor& choices) {
  std::vector<std::string> names;
  names.reserve(choices.value_count());
  for (int i = 0; i < choices.value_count(); ++i)
    names.push_back(ShortName(*choices.value(i)));
  std::erase(names, "unspecified");
  return names;
}

std::optional<double> FiniteNumber(const std::string& text) {
  double value = 0;
  if (!absl::SimpleAtod(text, &value) || !std::isfinite(value))
    return std::nullopt;
  return value;
}

std::optional<v1::Place> ParsePlace(const std::string& text) {
  const std::vector<std::string> parts = absl::StrSplit(text, ',');
  const auto x = FiniteNumber(parts.front());
  const auto z = FiniteNumber(parts.back());
  if (parts.size() != 2 || !x.has_value() || !z.has_value())
    return std::nullopt;
  v1::Place place;
  place.set_x(*x);
  place.set_z(*z);
  return place;
}

}  // namespace retake::cli
