#ifndef EDITOR_CLIENT_ZERO_AD_JSON_OBJECT_H_
#define EDITOR_CLIENT_ZERO_AD_JSON_OBJECT_H_

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "editor_client/zero_ad/game_data.h"

namespace retake::zero_ad {

// Parses a JSON object that starts on `first_line` of `file`.
absl::StatusOr<nlohmann::json> ParseJsonObject(std::string_view text,
                                               std::string_view file,
                                               size_t first_line = 1);

// The member `key` of `object`. Null if there is none, or `object` is not one.
const nlohmann::json& MemberOf(const nlohmann::json& object,
                               const std::string& key);

// The same for a member that is a string. Empty if it is anything else.
std::string StringOf(const nlohmann::json& object, const std::string& key);

// The same for a number, quoted or not. `fallback` if there is none.
absl::StatusOr<double> NumberOf(const nlohmann::json& object,
                                const std::string& key, double least,
                                double most, double fallback);

// Whether a setting asks for anything.
bool IsSet(const nlohmann::json& value);

absl::StatusOr<nlohmann::json> ReadJsonFile(const GameData& game_data,
                                            const std::string& path);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_JSON_OBJECT_H_
