#include "editor_client/zero_ad/json_object.h"

#include "common/limits.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/zero_ad/xml_file.h"

namespace retake::zero_ad {
namespace {

constexpr size_t kMaxJsonBytes = size_t{1} << 20;

// Drops the library's own code and place, which precede its explanation.
std::string ExplanationOf(const nlohmann::json::exception& error) {
  const std::string_view what = error.what();
  const size_t colon = what.find(": ");
  const size_t start = colon != what.npos ? colon : what.find("] ");
  return Printable(what.substr(start + 2, 160));
}

}  // namespace

absl::StatusOr<nlohmann::json> ParseJsonObject(std::string_view text,
                                               std::string_view file,
                                               size_t first_line) {
  const auto fail = [&](size_t offset, const std::string& message) {
    return BadInput("{}: line {}: {}", file,
                    first_line + LineAt(text, offset) - 1, message);
  };
  if (text.size() > kMaxJsonBytes) {
    return fail(0, fmt::format("the JSON is over the limit of {} MiB",
                               kMaxJsonBytes >> 20));
  }
  bool too_deep = false;
  const auto check_depth = [&](int depth, auto /*event*/, auto& /*value*/) {
    too_deep = too_deep || static_cast<size_t>(depth) > kMaxNesting;
    return !too_deep;
  };
  nlohmann::json json;
  try {
    json = nlohmann::json::parse(text, check_depth);
  } catch (const nlohmann::json::parse_error& error) {
    return fail(error.byte - 1, "malformed JSON: " + ExplanationOf(error));
  } catch (const nlohmann::json::exception& error) {
    return fail(0, "malformed JSON: " + ExplanationOf(error));
  }
  if (too_deep) {
    return fail(0, fmt::format("the JSON is nested deeper than the limit of {}",
                               kMaxNesting));
  }
  if (!json.is_object()) return fail(0, "the JSON must be an object");
  return json;
}

const nlohmann::json& MemberOf(const nlohmann::json& object,
                               const std::string& key) {
  static const nlohmann::json kNull;
  const auto member = object.find(key);
  return member != object.end() ? *member : kNull;
}

std::string StringOf(const nlohmann::json& object, const std::string& key) {
  const nlohmann::json& member = MemberOf(object, key);
  return member.is_string() ? member.get<std::string>() : "";
}

absl::StatusOr<nlohmann::json> ReadJsonFile(const GameData& game_data,
                                            const std::string& path) {
  ASSIGN_OR_RETURN(const NamedFile file, game_data.Read(path));
  const absl::StatusOr<std::string> text = DecodeText(file.bytes);
  RETURN_IF_ERROR(At(file.name, text.status()));
  return ParseJsonObject(*text, file.name);
}

bool IsSet(const nlohmann::json& value) {
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_string()) return !value.get_ref<const std::string&>().empty();
  return !value.empty();
}

absl::StatusOr<double> NumberOf(const nlohmann::json& object,
                                const std::string& key, double least,
                                double most, double fallback) {
  const nlohmann::json& member = MemberOf(object, key);
  if (member.is_null()) return fallback;
  const std::optional<double> value = member.is_number()
                                          ? member.get<double>()
                                          : ParseNumber(StringOf(object, key));
  if (value && *value >= least && *value <= most) return *value;
  return BadInput("{} must be a number from {} to {}", key, least, most);
}

}  // namespace retake::zero_ad
