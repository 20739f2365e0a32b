#ifndef EDITOR_CLIENT_CLI_OUTPUT_JSON_OBJECT_H_
#define EDITOR_CLIENT_CLI_OUTPUT_JSON_OBJECT_H_

#include <span>
#include <string>
#include <string_view>

#include "google/protobuf/message.h"

namespace retake::cli {

std::string JsonString(std::string_view text);
// `elements` are JSON.
std::string JsonArray(std::span<const std::string> elements);
// With every key, even those that are 0 or empty.
std::string JsonOf(const google::protobuf::Message& message);

// Builds an object from values that are JSON already, such as the server's.
class JsonObject {
 public:
  JsonObject() = default;
  explicit JsonObject(std::string_view object) { Merge(object); }

  // Adds the members of another object.
  JsonObject& Merge(std::string_view object);
  JsonObject& Json(std::string_view key, std::string_view json);
  JsonObject& Text(std::string_view key, std::string_view text);
  JsonObject& Number(std::string_view key, double number);

  std::string Finish() const { return "{" + members_ + "}"; }

 private:
  std::string members_;
};

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_OUTPUT_JSON_OBJECT_H_
