#include <map>
#include <string>
#include <vector>

#include "common/declarations.h"
#include "common/json/writer.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/table.h"

namespace retake::cli {
namespace {

// Leaves a row's columns of resources, population and technologies out.
template <typename Cell>
std::vector<Cell> ForGame(bool economy, std::vector<Cell> row) {
  if (economy) return row;
  return {row.front(), row[1], row[row.size() - 2]};
}

std::string PlayersText(const v1::Overlay& overlay, bool economy) {
  Table table(ForGame<Table::Column>(economy, {{"Player", true},
                                               {"Name"},
                                               {"Food", true},
                                               {"Wood", true},
                                               {"Stone", true},
                                               {"Metal", true},
                                               {"Population", true},
                                               {"State"},
                                               {"Technologies"}}));
  const std::map<uint32_t, v1::Player> players(overlay.players().begin(),
                                               overlay.players().end());
  for (const auto& [number, player] : players) {
    const v1::Resources& stock = player.resources();
    std::string population;
    std::string fate;
    if (const auto standing = overlay.standings().find(number);
        standing != overlay.standings().end()) {
      population = fmt::format("{}/{}", standing->second.population(),
                               standing->second.population_limit());
      fate = EnumName(standing->second.fate());
    }
    table.AddRow(ForGame<std::string>(
        economy,
        {std::to_string(number), player.name() + (player.ai() ? " (AI)" : ""),
         std::to_string(stock.food()), std::to_string(stock.wood()),
         std::to_string(stock.stone()), std::to_string(stock.metal()),
         population, fate,
         fmt::format("{}", fmt::join(player.technologies(), ", "))}));
  }
  return table.ToString();
}

std::string AudienceText(uint32_t player) {
  return player == 0 ? "" : fmt::format(" (player {})", player);
}

std::string PlayingText(std::string_view what,
                        const v1::Gui::Playing& playing) {
  return fmt::format("{}: {}, {:.1f} of {:.1f} s\n", what,
                     Printable(playing.name()), playing.elapsed(),
                     playing.seconds());
}

std::string GuiText(const v1::Overlay& overlay, uint32_t tick_ms) {
  const v1::Gui& gui = overlay.gui();
  std::string text;
  for (const v1::Gui::Readout& readout : gui.readouts()) {
    text +=
        fmt::format("{}: {}{}\n", Printable(readout.label()),
                    Printable(readout.value()), AudienceText(readout.player()));
  }
  for (const v1::Job& job : overlay.jobs()) {
    text += fmt::format("Queue of {}: {}, {}%\n", Hex(job.building()),
                        Printable(job.template_() + job.technology()),
                        job.progress());
  }
  for (const v1::Gui::Objective& objective : gui.objectives()) {
    text += fmt::format("Objective, {}: {}{}\n", EnumName(objective.state()),
                        Printable(objective.text()),
                        AudienceText(objective.player()));
  }
  for (const v1::Gui::Message& message : gui.messages()) {
    text +=
        fmt::format("Message at {}: {}{}\n", ClockTime(message.tick(), tick_ms),
                    Printable(message.text()), AudienceText(message.player()));
  }
  if (gui.has_cinematic()) text += PlayingText("Cinematic", gui.cinematic());
  if (gui.has_music()) text += PlayingText("Music", gui.music());
  return text.empty() ? text : '\n' + text;
}

Result ShowWorld(const Arguments& /*arguments*/, Context& context) {
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::Snapshot snapshot, server.GetSnapshot());
  ASSIGN_OR_RETURN(const v1::GameInfo game, server.DescribeGame());
  const v1::Overlay& overlay = snapshot.scene().overlay();
  return Output{PlayersText(overlay, HasEconomy(game)) +
                    GuiText(overlay, snapshot.status().tick_ms()),
                JsonOf(overlay)};
}

Result LintScenario(const Arguments& /*arguments*/, Context& context) {
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::Findings findings, server.Lint());
  std::string text;
  for (const v1::Finding& finding : findings.findings()) {
    text += Printable(fmt::format("{}: {}", finding.path(), finding.text()));
    if (finding.has_at()) {
      text += fmt::format(" (at {:.0f},{:.0f})", finding.at().x(),
                          finding.at().z());
    }
    text += '\n';
  }
  text += Counted(findings.findings_size(), "finding", "findings") + '\n';
  return Output{text, JsonOf(findings), !findings.findings().empty()};
}

}  // namespace

Topic WorldCommands() {
  return {
      "Looking",
      {{"world",
        "Show resources, readouts, queues, objectives, messages and music",
        {},
        ShowWorld},
       {"lint", "Look for likely mistakes in the scenario", {}, LintScenario}}};
}

}  // namespace retake::cli
