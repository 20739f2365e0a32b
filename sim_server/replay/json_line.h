#ifndef SIM_SERVER_REPLAY_JSON_LINE_H_
#define SIM_SERVER_REPLAY_JSON_LINE_H_

#include <nlohmann/json.hpp>
#include <string>

#include "common/json/writer.h"

namespace retake {

using JsonValue = nlohmann::ordered_json;

// What --json prints. Broken UTF-8, as in a file's name, is replaced.
inline std::string JsonLine(const JsonValue& report) {
  return report.dump(-1, ' ', /*ensure_ascii=*/true,
                     JsonValue::error_handler_t::replace) +
         "\n";
}

// With every key, even those that are 0 or empty.
inline JsonValue JsonValueOf(const google::protobuf::Message& message) {
  return JsonValue::parse(ToJson(message, {.defaults = true}));
}

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_JSON_LINE_H_
