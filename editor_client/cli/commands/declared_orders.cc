#include "editor_client/cli/commands/declared_orders.h"

#include <algorithm>
#include <array>
#include <functional>
#include <string_view>
#include <utility>

#include <optional>
#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "common/completion/completion.h"
#include "common/declarations.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/command_line.h"
#include "editor_client/cli/declared_values.h"
#include "editor_client/cli/output/status_view.h"
#include "editor_client/client/local_server.h"

namespace retake::cli {
namespace {

constexpr std::string_view kOrderGroup = "order ";
constexpr std::array<std::string_view, 6> kConnectionOptions = {
    "--server", "--game", "--session", "--user", "--ca", "--token-file"};
constexpr std::array<std::string_view, 7> kOtherReservedOptions = {
    "--player", "--entities", "--at",     "--target",
    "--json",   "--help",     "--version"};

std::string OptionFor(const v1::Parameter& argument) {
  std::string plain = "--" + argument.name();
  if (std::ranges::count(kConnectionOptions, plain) == 0 &&
      std::ranges::count(kOtherReservedOptions, plain) == 0) {
    return plain;
  }
  return "--arg-" + argument.name();
}

absl::StatusOr<v1::Order> ReadDeclaredOrder(const v1::OrderKind& kind,
                                            const Arguments& arguments) {
  v1::Order order;
  ASSIGN_OR_RETURN(const uint32_t player, arguments.Count("--player"));
  order.set_player(player);
  v1::Order::Custom& custom = *order.mutable_custom();
  custom.set_name(kind.name());
  if (arguments.Has("--at")) {
    ASSIGN_OR_RETURN(*custom.mutable_at(), arguments.Place("--at"));
  }
  for (const v1::Parameter& argument : kind.arguments()) {
    const std::string option = OptionFor(argument);
    if (!arguments.Has(option)) continue;
    ASSIGN_OR_RETURN((*custom.mutable_arguments())[argument.name()],
                     ParseValue(arguments.Text(option), argument));
  }
  return order;
}

Result GiveDeclaredOrder(const v1::OrderKind& kind, const Arguments& arguments,
                         Context& context) {
  ASSIGN_OR_RETURN(v1::Order order, ReadDeclaredOrder(kind, arguments));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  if (arguments.Has("--target")) {
    ASSIGN_OR_RETURN(const EntityId target,
                     context.Entity(arguments.Text("--target")));
    order.mutable_custom()->set_target(target);
  }
  std::string done = "Gave the order";
  if (arguments.Has("--entities")) {
    ASSIGN_OR_RETURN(const auto references, arguments.List("--entities"));
    ASSIGN_OR_RETURN(const auto ids, server.Resolve(references));
    order.mutable_entities()->Add(ids.begin(), ids.end());
    done += " to " + Counted(ids.size(), "entity", "entities");
  }
  return ShowStatus(server.GiveOrder(std::move(order)), done + ".");
}

// Few choices are spelled out, which also has shells complete them.
std::string PlaceholderFor(const v1::Parameter& argument,
                           const v1::GameInfo& game) {
  constexpr size_t kMostChoices = 6;
  if (argument.type() == v1::Parameter::TYPE_FLAG) return "true|false";
  const std::vector<std::string> choices = ChoicesOf(argument, game.built_in());
  return choices.size() > 1 && choices.size() <= kMostChoices
             ? Printable(fmt::to_string(fmt::join(choices, "|")))
             : absl::AsciiStrToUpper(argument.name());
}

// What can be told of a command line before its commands are known.
struct Glance {
  explicit Glance(std::span<const std::string> words) {
    for (size_t i = 0; i < words.size(); ++i) {
      const std::string& word = words[i];
      const size_t equals = word.find('=');
      if (std::ranges::count(kConnectionOptions, word.substr(0, equals)) > 0) {
        connection.push_back(word);
        if (equals == std::string::npos && i + 1 < words.size()) {
          connection.push_back(words[++i]);
        }
      } else if (word != "--json") {
        rest.push_back(word);
      }
    }
  }

  std::string_view Word(size_t index) const {
    return index < rest.size() ? rest[index] : std::string_view();
  }

  std::vector<std::string> connection;
  std::vector<std::string> rest;
};

// Empty if that would start a server which is not worth it: one for the
// built-in game, or any for the press of a Tab key.
absl::StatusOr<std::optional<v1::GameInfo>> AskForGame(
    const Glance& glance, bool completing, std::span<const Topic> topics) {
  std::vector<const char*> words = {"retake"};
  for (const std::string& word : glance.connection) {
    words.push_back(word.c_str());
  }
  words.push_back("status");
  ASSIGN_OR_RETURN(const Invocation invocation,
                   ParseCommandLine(words, topics, ""));
  const client::ClientOptions& options = invocation.options;
  if (options.address.empty() && (completing || options.game.empty()) &&
      !client::LocalServerRuns(options.game)) {
    return std::nullopt;
  }
  ASSIGN_OR_RETURN(const auto server, client::Client::Connect(options));
  return server.DescribeGame();
}

// The order that is `named` stays, since the server says best why it is wrong.
void OfferOrdersOf(const v1::GameInfo& game, std::string_view named,
                   std::vector<Command>& commands) {
  std::erase_if(commands, [&](const Command& command) {
    if (!command.name.starts_with(kOrderGroup)) return false;
    const std::string name = command.name.substr(kOrderGroup.size());
    return FindOrderKind(game, name) != nullptr ||
           (name != named &&
            std::ranges::count(game.standard_orders(),
                               absl::StrReplaceAll(name, {{"-", "_"}})) == 0);
  });
  for (const v1::OrderKind& kind : game.orders()) {
    commands.push_back(DeclaredOrderCommand(kind, game));
  }
}

}  // namespace

Command DeclaredOrderCommand(const v1::OrderKind& kind,
                             const v1::GameInfo& game) {
  std::vector<Parameter> parameters = {
      Option("--player", "N", "Who gives the order")};
  if (kind.to_entities()) {
    parameters.push_back(
        Option("--entities", "ID,...",
               "Who gets it: ids, starts of ids, UUIDs or names"));
  }
  if (kind.aim() == v1::OrderKind::AIM_PLACE) {
    parameters.push_back(Option("--at", "X,Z", "Where, in metres"));
  } else if (kind.aim() == v1::OrderKind::AIM_ENTITY) {
    parameters.push_back(Option("--target", "ID", "The entity to aim at"));
  }
  for (const v1::Parameter& argument : kind.arguments()) {
    parameters.push_back(
        Option(OptionFor(argument), PlaceholderFor(argument, game),
               fmt::format("{} ({})", Printable(argument.help()),
                           ValuesAndDefault(argument))));
    parameters.back().required = !argument.has_default_value();
  }
  return {std::string(kOrderGroup) + kind.name(), Printable(kind.help()),
          std::move(parameters), std::bind_front(GiveDeclaredOrder, kind)};
}

absl::Status AddDeclaredOrders(std::span<const char* const> words,
                               std::vector<Topic>& topics) {
  Glance glance(std::vector<std::string>(words.begin() + 1, words.end()));
  const bool completing =
      glance.Word(0) == "completion" && glance.Word(2) == "--suggest";
  if (completing) glance = Glance(completion::TypedWords());
  if (glance.Word(0) != "order") return absl::OkStatus();
  const auto has = [](const Topic& topic, const std::string& name) {
    return std::ranges::count(topic.commands, name, &Command::name) > 0;
  };
  Topic& orders = *std::ranges::find_if(
      topics, [&](const Topic& topic) { return has(topic, "order"); });
  const std::string_view named = completing ? "" : glance.Word(1);
  const auto game = AskForGame(glance, completing, topics);
  if (!game.ok()) {
    // Help and the standard orders' usage need no server.
    const bool standard = named.empty() || named.starts_with('-') ||
                          has(orders, fmt::format("{}{}", kOrderGroup, named));
    return standard ? absl::OkStatus() : game.status();
  }
  if (game->has_value()) OfferOrdersOf(**game, named, orders.commands);
  return absl::OkStatus();
}

}  // namespace retake::cli
