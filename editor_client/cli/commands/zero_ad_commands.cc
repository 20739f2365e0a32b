#include <algorithm>
#include <string>
#include <vector>

#include "common/files.h"
#include "common/scenario_file.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/commands/building_blocks.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/status_view.h"
#include "editor_client/zero_ad/export/export.h"
#include "editor_client/zero_ad/import.h"

namespace retake::cli {
namespace {

std::optional<std::filesystem::path> GameDataOf(const Arguments& arguments) {
  if (!arguments.Has("--game-data")) return std::nullopt;
  return arguments.Text("--game-data");
}

Output ShowImport(const zero_ad::Import& imported, const std::string& path) {
  const v1::Scenario& scenario = imported.scenario;
  const v1::Terrain& terrain = scenario.terrain();
  const auto [lowest, highest] = std::ranges::minmax(terrain.heights());
  std::string text = fmt::format(
      "Imported {} to {}.\n  {} by {} tiles, from {:.1f} to {:.1f} m high\n  "
      "{}, {}, {}\n",
      Quoted(scenario.info().name()), Printable(path), terrain.tiles(),
      terrain.tiles(), FromThousandths(lowest), FromThousandths(highest),
      Counted(scenario.players().size(), "player", "players"),
      Counted(scenario.entities().size(), "entity", "entities"),
      Counted(scenario.nonentities().size(), "nonentity", "nonentities"));
  const std::string warnings = ShowWarnings(imported.warnings, text);
  return {text, JsonObject()
                    .Number("tiles", terrain.tiles())
                    .Number("players", scenario.players().size())
                    .Number("entities", scenario.entities().size())
                    .Number("nonentities", scenario.nonentities().size())
                    .Number("min_height", FromThousandths(lowest))
                    .Number("max_height", FromThousandths(highest))
                    .Json("warnings", warnings)
                    .Finish()};
}

Result ImportZeroAd(const Arguments& arguments, Context& /*context*/) {
  const std::string path = arguments.Text("OUT");
  RETURN_IF_ERROR(CheckEnding(path, ".json"));
  zero_ad::ImportOptions options;
  options.map = arguments.Text("MAP");
  options.game_data = GameDataOf(arguments);
  ASSIGN_OR_RETURN(const zero_ad::Import imported, zero_ad::ImportMap(options));
  RETURN_IF_ERROR(WriteFile(path, SerializeScenario(imported.scenario)));
  return ShowImport(imported, path);
}

Output ShowMapExport(const zero_ad::Export& exported, const std::string& path) {
  std::string text = fmt::format(
      "Exported to {} and {}.\n  {} by {} tiles, {}\n", Printable(path),
      Printable(exported.pmp.string()), exported.tiles, exported.tiles,
      Counted(exported.entities, "entity", "entities"));
  const std::string warnings = ShowWarnings(exported.warnings, text);
  return {text, JsonObject()
                    .Json("xml", JsonString(path))
                    .Json("pmp", JsonString(exported.pmp.string()))
                    .Number("tiles", exported.tiles)
                    .Number("height_shift", exported.height_shift)
                    .Number("entities", exported.entities)
                    .Json("warnings", warnings)
                    .Finish()};
}

Result ExportZeroAd(const Arguments& arguments, Context& /*context*/) {
  const std::string source = arguments.Text("SCENARIO");
  const std::string path = arguments.Text("OUT");
  if (std::error_code absent;
      std::filesystem::equivalent(source, path, absent)) {
    return BadInput("the map would replace its scenario, {}; give another name",
                    Printable(source));
  }
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(source));
  const absl::StatusOr<v1::Scenario> scenario = ParseScenario(bytes);
  RETURN_IF_ERROR(At(Printable(source), scenario.status()));
  ASSIGN_OR_RETURN(
      const zero_ad::Export exported,
      zero_ad::ExportMap(*scenario, {path, GameDataOf(arguments)}));
  return ShowMapExport(exported, path);
}

}  // namespace

Topic ZeroAdCommands() {
  return {
      "Scenarios and replays",
      {
          {"import-0ad",
           "Turn a 0 A.D. map into a scenario file; needs no server",
           {Path(Positional(
                "MAP",
                "The map's .xml file, or its path inside the game data")),
            Path(Positional("OUT", "Where to write the scenario (.json)")),
            Optional(Path(Option(
                "--game-data", "ZIP|DIR",
                "0 A.D.'s public.zip, for its maps and real unit values")))},
           ImportZeroAd},
          {"export-0ad",
           "Turn a scenario file into a 0 A.D. map; needs no server",
           {Path(Positional("SCENARIO", "The scenario (.json)")),
            Path(Positional(
                "OUT",
                "Where to write the map (.xml); its .pmp goes beside it")),
            Optional(Path(Option(
                "--game-data", "ZIP|DIR",
                "0 A.D.'s public.zip, to check templates and their values")))},
           ExportZeroAd},
      }};
}

}  // namespace retake::cli
