#ifndef EDITOR_CLIENT_CLI_EDITS_JSON_SOURCE_H_
#define EDITOR_CLIENT_CLI_EDITS_JSON_SOURCE_H_

#include <cstddef>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace retake::cli {

// JSON text whose root is a list, or an object that holds one.
struct JsonSource {
  nlohmann::json root;
  // The line on which each element of that list starts.
  std::vector<size_t> lines;
};

// Refuses keys that are given twice, and deep nesting. Errors name the line.
absl::StatusOr<JsonSource> ParseJsonSource(const std::string& text);

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_EDITS_JSON_SOURCE_H_
