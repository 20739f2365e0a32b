#include "editor_client/cli/output/json_object.h"

#include <fmt/format.h>

#include "common/json/writer.h"
#include "common/text.h"
#include "google/protobuf/wrappers.pb.h"

namespace retake::cli {

std::string JsonString(std::string_view text) {
  google::protobuf::StringValue holder;
  holder.set_value(IsUtf8(text) ? std::string(text) : Printable(text));
  return FieldToJson(holder, *holder.GetDescriptor()->field(0));
}

std::string JsonArray(std::span<const std::string> elements) {
  return fmt::format("[{}]", fmt::join(elements, ","));
}

std::string JsonOf(const google::protobuf::Message& message) {
  return ToJson(message, {.defaults = true});
}

JsonObject& JsonObject::Merge(std::string_view object) {
  const std::string_view members = object.substr(1, object.size() - 2);
  if (!members_.empty() && !members.empty()) members_ += ',';
  members_ += members;
  return *this;
}

JsonObject& JsonObject::Json(std::string_view key, std::string_view json) {
  members_ +=
      fmt::format("{}\"{}\":{}", members_.empty() ? "" : ",", key, json);
  return *this;
}

JsonObject& JsonObject::Text(std::string_view key, std::string_view text) {
  return Json(key, JsonString(text));
}

JsonObject& JsonObject::Number(std::string_view key, double number) {
  return Json(key, fmt::format("{}", number));
}

}  // namespace retake::cli
