#include "common/completion/suggestions.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace retake::completion {
namespace {

bool IsChoiceWord(const std::string& word) {
  return !word.empty() &&
         word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") ==
             std::string::npos;
}

// Empty unless all of `list` is choices.
std::vector<std::string> ChoicesIn(std::string_view list) {
  std::vector<std::string> words = absl::StrSplit(
      absl::StrReplaceAll(std::string(list), {{", ", "|"}, {" or ", "|"}}),
      '|');
  if (words.size() < 2 || !std::ranges::all_of(words, IsChoiceWord)) return {};
  return words;
}

PathKind PathKindOf(std::string_view placeholder) {
  const std::vector<std::string> parts =
      absl::StrSplit(std::string(placeholder), absl::ByAnyChar("|.: "));
  const auto has = [&](std::string_view part) {
    return std::ranges::count(parts, part) > 0;
  };
  for (const char* file :
       {"FILE", "MAP", "OUT", "REPLAY", "REPORT", "SCENARIO", "ZIP"}) {
    if (has(file)) return PathKind::kFile;
  }
  return has("DIR") ? PathKind::kFolder : PathKind::kNone;
}

const Option* OptionNamed(const Command& command, std::string_view name) {
  for (const Option& option : command.options) {
    if (std::ranges::count(option.names, name) > 0) return &option;
  }
  return nullptr;
}

// Where the finished words of a command line lead.
struct Cursor {
  void Pass(const std::string& word) {
    if (awaited != nullptr) {
      awaited = nullptr;
    } else if (word == "--" && !options_ended) {
      options_ended = true;
    } else if (IsOption(word) && word != "-") {
      const Option* option = OptionNamed(*command, word);
      if (option != nullptr && option->takes_value) awaited = option;
    } else if (const auto inner =
                   std::ranges::find(command->commands, word, &Command::name);
               inner != command->commands.end() && positionals == 0) {
      command = &*inner;
    } else {
      ++positionals;
    }
  }

  bool IsOption(std::string_view word) const {
    return word.starts_with('-') && !options_ended;
  }

  const Positional* NextPositional() const {
    const std::vector<Positional>& all = command->positionals;
    if (positionals < all.size()) return &all[positionals];
    return !all.empty() && all.back().repeats ? &all.back() : nullptr;
  }

  const Command* command;
  const Option* awaited = nullptr;
  size_t positionals = 0;
  bool options_ended = false;
};

std::string LineIfBegun(std::string_view begun, std::string_view word,
                        std::string_view help) {
  if (!word.starts_with(begun)) return "";
  return fmt::format("\n{}\t{}", word, help.substr(0, help.find('\n')));
}

std::string SuggestValue(const Value& value, std::string_view begun) {
  if (value.path == PathKind::kFile) return "files";
  if (value.path == PathKind::kFolder) return "folders";
  std::string lines = "words";
  for (const std::string& choice : value.choices)
    lines += LineIfBegun(begun, choice, "");
  return lines;
}

std::string SuggestOption(const Command& command, std::string_view begun) {
  if (const size_t equals = begun.find('='); equals != std::string::npos) {
    const Option* option = OptionNamed(command, begun.substr(0, equals));
    return SuggestValue(option != nullptr ? option->value : Value(),
                        begun.substr(equals + 1));
  }
  std::string lines = "words";
  for (const Option& option : command.options) {
    for (const std::string& name : option.names)
      lines += LineIfBegun(begun, name, option.help);
  }
  return lines;
}

}  // namespace

Value ValueFromHelp(std::string_view placeholder, std::string_view help) {
  constexpr std::string_view kListStart = "One of ";
  if (help.starts_with(kListStart)) help.remove_prefix(kListStart.size());
  help = help.substr(0, std::min(help.find(" ("), help.find(';')));
  Value value{PathKindOf(placeholder), ChoicesIn(placeholder)};
  if (value.choices.empty()) value.choices = ChoicesIn(help);
  return value;
}

std::string Suggest(const Command& program,
                    std::span<const std::string> words) {
  if (words.empty()) return "words";
  Cursor cursor{&program};
  for (const std::string& word : words.first(words.size() - 1))
    cursor.Pass(word);
  const std::string& begun = words.back();
  const Command& command = *cursor.command;
  if (cursor.awaited != nullptr)
    return SuggestValue(cursor.awaited->value, begun);
  if (cursor.IsOption(begun)) return SuggestOption(command, begun);
  if (const Positional* positional = cursor.NextPositional())
    return SuggestValue(positional->value, begun);
  if (command.commands.empty()) return SuggestOption(command, begun);
  std::string lines = "words";
  for (const Command& inner : command.commands)
    lines += LineIfBegun(begun, inner.name, inner.help);
  return lines;
}

}  // namespace retake::completion
