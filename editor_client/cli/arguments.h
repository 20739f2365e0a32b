#ifndef EDITOR_CLIENT_CLI_ARGUMENTS_H_
#define EDITOR_CLIENT_CLI_ARGUMENTS_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "google/protobuf/generated_enum_reflection.h"
#include "retake/v1/input.pb.h"

namespace retake::cli {

// What the user wrote for a command's parameters, by name ("--at", "FILE").
// Errors name the parameter. Whether a value suits the scenario is for the
// server to say.
class Arguments {
 public:
  void Set(std::string name, std::string value);

  bool Has(std::string_view name) const { return values_.contains(name); }
  // Empty if it was not given.
  std::string Text(std::string_view name) const;
  // Of an option that repeats.
  std::vector<std::string> All(std::string_view name) const;
  absl::StatusOr<uint32_t> Count(std::string_view name) const;
  absl::StatusOr<double> Number(std::string_view name) const;
  absl::StatusOr<v1::Place> Place(std::string_view name) const;
  // Words between commas.
  absl::StatusOr<std::vector<std::string>> List(std::string_view name) const;

  // An enum value by its short name, in any letter case.
  template <typename Enum>
  absl::StatusOr<Enum> Choice(std::string_view name,
                              std::string_view noun) const {
    const auto number =
        ChoiceNumber(name, noun, *google::protobuf::GetEnumDescriptor<Enum>());
    if (!number.ok()) return number.status();
    return static_cast<Enum>(*number);
  }

 private:
  absl::StatusOr<int> ChoiceNumber(
      std::string_view name, std::string_view noun,
      const google::protobuf::EnumDescriptor& choices) const;

  std::multimap<std::string, std::string, std::less<>> values_;
};

// The short names that Choice accepts.
std::vector<std::string> ChoiceNames(
    const google::protobuf::EnumDescriptor& choices);

std::optional<double> FiniteNumber(const std::string& text);

// Reads "X,Z".
std::optional<v1::Place> ParsePlace(const std::string& text);

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_ARGUMENTS_H_
