#ifndef EDITOR_CLIENT_CLI_EDITS_JSON_KEYS_H_
#define EDITOR_CLIENT_CLI_EDITS_JSON_KEYS_H_

#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "retake/v1/input.pb.h"

namespace retake::cli {

// The values of a JSON object, which must outlive this, by snake_case key. The
// object may spell its keys in any letter case. Errors name the key.
class JsonKeys {
 public:
  static absl::StatusOr<JsonKeys> Of(const nlohmann::json& object);

  // Refuses every other key.
  absl::Status Only(const std::vector<std::string>& known) const;
  // Whether the key is there, and not null.
  bool Has(const std::string& key) const;

  absl::StatusOr<const nlohmann::json*> Value(const std::string& key) const;
  absl::StatusOr<std::string> Text(const std::string& key) const;
  absl::StatusOr<double> Number(const std::string& key) const;
  absl::StatusOr<uint32_t> Count(const std::string& key) const;
  // [X, Z], {"x": X, "z": Z} or "X,Z".
  absl::StatusOr<v1::Place> Place(const std::string& key) const;

 private:
  struct Entry {
    std::string spelling;
    const nlohmann::json* value;
  };

  std::map<std::string, Entry> entries_;
};

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_EDITS_JSON_KEYS_H_
