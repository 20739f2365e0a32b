#include "common/completion/completion.h"

#include <CLI/CLI.hpp>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "common/completion/command_tree.h"
#include "common/completion/shell_scripts.h"
#include "common/completion/suggestions.h"
#include "common/text.h"

namespace retake::completion {
namespace {

Option DescribeOption(const CLI::Option& option) {
  Option described{
      {},
      option.get_description(),
      option.get_items_expected_min() > 0,
      ValueFromHelp(option.get_type_name(), option.get_description())};
  for (const std::string& name : option.get_lnames())
    described.names.push_back("--" + name);
  for (const std::string& name : option.get_snames())
    described.names.push_back("-" + name);
  return described;
}

Positional DescribePositional(const CLI::Option& option) {
  return {ValueFromHelp(option.get_name() + " " + option.get_type_name(),
                        option.get_description()),
          option.get_items_expected_max() > 1};
}

// CLI11 hides whatever is in no group.
Command DescribeCommand(const CLI::App& app,
                        const std::vector<Option>& parents_options) {
  Command command{app.get_name(), app.get_description(), {}, {}, {}};
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_group().empty()) continue;
    if (option->nonpositional()) {
      command.options.push_back(DescribeOption(*option));
    } else {
      command.positionals.push_back(DescribePositional(*option));
    }
  }
  for (const Option& option : parents_options) {
    if (app.get_fallthrough() &&
        app.get_option_no_throw(option.names.front()) == nullptr) {
      command.options.push_back(option);
    }
  }
  for (const CLI::App* inner : app.get_subcommands({})) {
    if (!inner->get_group().empty())
      command.commands.push_back(DescribeCommand(*inner, command.options));
  }
  return command;
}

}  // namespace

// They come on standard input, so that none is taken for an option of ours.
const std::vector<std::string>& TypedWords() {
  static const std::vector<std::string> kWords = [] {
    std::vector<std::string> words;
    for (std::string word; std::getline(std::cin, word, '\0');)
      words.push_back(word);
    return words;
  }();
  return kWords;
}

CLI::App& AddCommand(CLI::App& program) {
  CLI::App& command = *program.add_subcommand(
      "completion", "Print the script that completes commands in a shell");
  const CLI::Option* shell =
      command.add_option("SHELL", "bash, zsh or fish")->required();
  const CLI::Option* suggest = command.add_flag("--suggest")->group("");
  command.callback([&program, shell, suggest] {
    const auto name = shell->as<std::string>();
    const std::optional<std::string> answer =
        suggest->count() > 0
            ? Suggest(DescribeCommand(program, {}), TypedWords())
            : ShellScript(name, program.get_name());
    if (!answer) {
      throw CLI::ValidationError("the shell is bash, zsh or fish, not " +
                                 Quoted(name));
    }
    throw CLI::CallForVersion(*answer, 0);
  });
  return command;
}

}  // namespace retake::completion
