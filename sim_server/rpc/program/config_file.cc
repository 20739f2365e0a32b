#include "sim_server/rpc/program/config_file.h"

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "common/files.h"
#include "common/status.h"
#include "common/text.h"

namespace retake::rpc {
namespace {

constexpr std::string_view kBlanks = " \t";
// It comes with text that is pasted from a web page.
constexpr const char* kNoBreakSpace = "\xc2\xa0";

std::string_view WithoutBlanks(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

bool SaysNothing(std::string_view text) {
  text = WithoutBlanks(text);
  return text.empty() || text.starts_with('#') || text.starts_with(';');
}

// The value in what follows the '=', without quotes or comment.
absl::StatusOr<std::string_view> ValueIn(std::string_view text) {
  const std::string_view value = WithoutBlanks(text);
  if (!value.starts_with('"') && !value.starts_with('\'')) {
    const size_t end = std::min(
        {text.find(" #"), text.find("\t#"), text.find(" ;"), text.find("\t;")});
    return WithoutBlanks(text.substr(0, end));
  }
  const size_t close = value.find(value.front(), 1);
  if (close == std::string_view::npos || !SaysNothing(value.substr(close + 1)))
    return BadInput("the quotes in {} do not enclose the value", Quoted(value));
  return value.substr(1, close - 1);
}

class ConfigReader {
 public:
  ConfigReader(std::span<const Setting> settings, std::filesystem::path folder)
      : settings_(settings), folder_(std::move(folder)) {}

  absl::Status ReadLine(std::string_view line, int number) {
    if (SaysNothing(line)) return absl::OkStatus();
    const size_t equals = line.find('=');
    if (equals == std::string_view::npos) {
      return BadInput("write NAME = VALUE, not {}",
                      Quoted(WithoutBlanks(line)));
    }
    ASSIGN_OR_RETURN(const Setting* setting,
                     Find(WithoutBlanks(line.substr(0, equals))));
    const int first = lines_.try_emplace(setting->name, number).first->second;
    if (first != number) {
      return BadInput("{} is set on line {} already", setting->name, first);
    }
    ASSIGN_OR_RETURN(const std::string_view value,
                     ValueIn(line.substr(equals + 1)));
    const absl::Status outcome = setting->set(value, folder_);
    return outcome.ok() ? outcome
                        : BadInput("{} {}", setting->name, MessageOf(outcome));
  }

 private:
  absl::StatusOr<const Setting*> Find(std::string_view written) const {
    std::string name = absl::AsciiStrToLower(std::string(written));
    std::ranges::replace(name, '_', '-');
    if (name.starts_with("--")) name.erase(0, 2);
    std::vector<std::string> known;
    for (const Setting& setting : settings_) {
      if (setting.name == name) return &setting;
      known.push_back(setting.name);
    }
    return BadInput("there is no setting {}{}", Quoted(written),
                    Suggestion(name, known));
  }

  std::span<const Setting> settings_;
  std::filesystem::path folder_;
  std::map<std::string, int> lines_;
};

}  // namespace

absl::Status ApplyConfigFile(const std::filesystem::path& file,
                             std::span<const Setting> settings) {
  const std::string place = Printable(file.string());
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(file));
  const absl::StatusOr<std::string> text = DecodeText(bytes);
  RETURN_IF_ERROR(At(place, text.status()));
  const std::vector<std::string> lines = absl::StrSplit(
      absl::StrReplaceAll(*text,
                          {{"\r\n", "\n"}, {"\r", "\n"}, {kNoBreakSpace, " "}}),
      '\n');
  ConfigReader reader(settings, file.parent_path());
  int number = 0;
  for (const std::string& line : lines) {
    ++number;
    RETURN_IF_ERROR(
        At(fmt::format("{}:{}", place, number), reader.ReadLine(line, number)));
  }
  return absl::OkStatus();
}

}  // namespace retake::rpc
