#include "editor_client/cli/command_line.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <map>
#include <sstream>
#include <vector>

#include "absl/strings/ascii.h"
#include "common/completion/completion.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/client/connection_flags.h"

namespace retake::cli {
namespace {

constexpr int kHelpColumn = 26;
constexpr std::string_view kHelpFooter =
    "A TIME is a tick (450), a clock time (0:45) or a marker. Places are "
    "metres, X,Z.\n"
    "`retake COMMAND --help` says more. To begin: retake examples";

void AddParameter(CLI::App& app, const Parameter& parameter,
                  Arguments& arguments) {
  if (parameter.is_option() && parameter.value.empty()) {
    app.add_flag_callback(
        parameter.name, [&] { arguments.Set(parameter.name, ""); },
        parameter.help);
    return;
  }
  const auto store = [&](const std::string& value) {
    arguments.Set(parameter.name, value);
  };
  app.add_option_function<std::string>(parameter.name, store, parameter.help)
      ->type_name(parameter.value)
      ->required(parameter.required)
      ->trigger_on_parse(parameter.repeats);
}

std::map<const CLI::App*, const Command*> AddCommands(
    CLI::App& app, std::span<const Topic> topics, Arguments& arguments) {
  std::map<const CLI::App*, const Command*> commands;
  for (const Topic& topic : topics) {
    for (const Command& command : topic.commands) {
      const size_t space = command.name.find(' ');
      const bool grouped = space != std::string::npos;
      CLI::App* parent =
          grouped ? app.get_subcommand(command.name.substr(0, space)) : &app;
      CLI::App* added = parent->add_subcommand(command.name.substr(space + 1),
                                               command.summary);
      added->group(grouped ? "Commands" : topic.heading);
      for (const Parameter& parameter : command.parameters)
        AddParameter(*added, parameter, arguments);
      commands[added] = &command;
    }
  }
  return commands;
}

const CLI::App& Deepest(const CLI::App& app) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  return chosen.empty() ? app : Deepest(*chosen.front());
}

std::string FullName(const CLI::App& app) {
  if (app.get_parent() == nullptr) return app.get_name();
  return FullName(*app.get_parent()) + " " + app.get_name();
}

// The program, or a group, was not followed by one of its commands.
absl::Status NoCommand(const CLI::App& group,
                       const std::vector<std::string>& left_over) {
  std::vector<std::string> names;
  for (const CLI::App* command : group.get_subcommands({}))
    names.push_back(command->get_name());
  if (left_over.empty())
    return BadInput("a command is needed: {}", fmt::join(names, ", "));
  const std::string& word = left_over.front();
  if (word.starts_with('-')) return BadInput("unknown option {}", Quoted(word));
  return BadInput("unknown command {}{}", Quoted(word),
                  Suggestion(word, names));
}

absl::Status CheckEncoding(const Command& command, const Arguments& arguments) {
  for (const Parameter& parameter : command.parameters) {
    if (!parameter.is_path &&
        !std::ranges::all_of(arguments.All(parameter.name), IsUtf8)) {
      return BadInput("{} is not UTF-8 text", parameter.name);
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Invocation> ParseCommandLine(std::span<const char* const> words,
                                            std::span<const Topic> topics,
                                            std::string_view version) {
  Invocation invocation;
  CLI::App app("Play-test a scenario, scrub in time, fix the map and play on.",
               "retake");
  // Commands inherit both, which lets the global options come anywhere.
  app.fallthrough()->require_subcommand(0, 1);
  app.get_formatter()->column_width(kHelpColumn);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.set_version_flag("--version", fmt::format("retake {}", version));
  client::ConnectionFlags connection;
  connection.AddTo(app);
  app.add_flag("--json", invocation.json, "Print one JSON object");
  const auto commands = AddCommands(app, topics, invocation.arguments);
  completion::AddCommand(app).group(topics.back().heading);
  app.footer(std::string(kHelpFooter));

  absl::Status usage;
  try {
    app.parse(static_cast<int>(words.size()), words.data());
  } catch (const CLI::Success& request) {
    std::ostringstream answer;
    app.exit(request, answer);
    invocation.answer = answer.str();
    return invocation;
  } catch (const CLI::ParseError& error) {
    usage = BadInput("{}", error.what());
  }
  const CLI::App& chosen = Deepest(app);
  const std::vector<std::string> left_over = app.remaining(true);
  if (commands.contains(&chosen) && commands.at(&chosen)->run) {
    invocation.command = commands.at(&chosen);
    usage.Update(CheckEncoding(*invocation.command, invocation.arguments));
  } else if (usage.ok() || !left_over.empty()) {
    usage = NoCommand(chosen, left_over);
  }
  if (!usage.ok())
    return BadInput("{} (see `{} --help`)", MessageOf(usage), FullName(chosen));
  ASSIGN_OR_RETURN(invocation.options, connection.Read());
  return invocation;
}

}  // namespace retake::cli
