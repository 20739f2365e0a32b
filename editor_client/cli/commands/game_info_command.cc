#include "editor_client/cli/commands/game_info_command.h"

#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_replace.h"
#include "common/json/writer.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/commands/declared_orders.h"
#include "editor_client/cli/declared_values.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/table.h"

namespace retake::cli {
namespace {

std::string WithCommas(const auto& words) {
  return fmt::to_string(fmt::join(words, ", "));
}

std::string AbilitiesText(const v1::GameInfo& game) {
  const v1::Abilities& can = game.abilities();
  return fmt::format(
      "{}, rules version {}, {} ms a tick\n"
      "Logs reads:  {}\nPatches:     {}\nIntervenes:  {}\n",
      Printable(game.rules().game()), game.rules().version(),
      game.rules().tick_ms(),
      can.logs_reads() ? "yes"
                       : "no, so every static edit invalidates every tick",
      can.patches() ? "yes" : "no, so an edit re-simulates to the playhead",
      can.intervenes() ? "yes" : "no, so there are no edits with --now");
}

std::string ExamplesText(const v1::GameInfo& game) {
  Table table({{"Example"}, {"About"}});
  for (const v1::Example& example : game.examples()) {
    table.AddRow({example.name(), example.summary()});
  }
  return game.examples().empty() ? "" : '\n' + table.ToString();
}

std::string TemplatesText(const v1::GameInfo& game) {
  const auto& all = game.built_in().templates();
  Table table({{"Template"}, {"Kind"}, {"Classes"}, {"About"}});
  for (const auto& [name, value] :
       std::map<std::string, v1::Template>(all.begin(), all.end())) {
    table.AddRow({name, EnumName(value.kind()), WithCommas(value.classes()),
                  value.look().description()});
  }
  return all.empty() ? "" : '\n' + table.ToString();
}

std::string PropertiesText(const v1::GameInfo& game) {
  Table table({{"Property"}, {"Of"}, {"Values"}, {"About"}});
  for (const v1::Property& property : game.properties()) {
    std::string holder = EnumName(property.holder());
    if (!property.templates().empty()) {
      holder += " (" + WithCommas(property.templates()) + ")";
    }
    const v1::Parameter& parameter = property.parameter();
    table.AddRow({parameter.name(), holder, ValuesAndDefault(parameter),
                  parameter.help()});
  }
  return game.properties().empty() ? "" : '\n' + table.ToString();
}

std::string OrdersText(const v1::GameInfo& game) {
  std::string text;
  if (!game.standard_orders().empty()) {
    text =
        "\nStandard orders: " +
        absl::StrReplaceAll(WithCommas(game.standard_orders()), {{"_", "-"}}) +
        '\n';
  }
  Table table({{"Order"}, {"Options"}, {"About"}});
  for (const v1::OrderKind& kind : game.orders()) {
    std::vector<std::string> options;
    for (const Parameter& option :
         DeclaredOrderCommand(kind, game).parameters) {
      const std::string usage = option.name + ' ' + option.value;
      options.push_back(option.required ? usage : '[' + usage + ']');
    }
    table.AddRow(
        {kind.name(), fmt::to_string(fmt::join(options, " ")), kind.help()});
  }
  return game.orders().empty() ? text : text + '\n' + table.ToString();
}

}  // namespace

Result ShowGame(const Arguments& /*arguments*/, Context& context) {
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::GameInfo game, server.DescribeGame());
  return Output{AbilitiesText(game) + ExamplesText(game) + TemplatesText(game) +
                    PropertiesText(game) + OrdersText(game),
                JsonOf(game)};
}

}  // namespace retake::cli
