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
#include "editor_client/cli/output/terminal.h"
#include "editor_client/zero_ad/import.h"

namespace retake::cli {
namespace {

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
  std::vector<std::string> warnings;
  for (const std::string& warning : imported.warnings) {
    text += fmt::format("{} {}\n", Inked(Ink::kAmber, "Warning:"),
                        Printable(warning));
    warnings.push_back(JsonString(warning));
  }
  return {text, JsonObject()
                    .Number("tiles", terrain.tiles())
                    .Number("players", scenario.players().size())
                    .Number("entities", scenario.entities().size())
                    .Number("nonentities", scenario.nonentities().size())
                    .Number("min_height", FromThousandths(lowest))
                    .Number("max_height", FromThousandths(highest))
                    .Json("warnings", JsonArray(warnings))
                    .Finish()};
}

Result ImportZeroAd(const Arguments& arguments, Context& /*context*/) {
  const std::string path = arguments.Text("OUT");
  RETURN_IF_ERROR(CheckEnding(path, ".json"));
  zero_ad::ImportOptions options;
  options.map = arguments.Text("MAP");
  if (arguments.Has("--game-data"))
    options.game_data = arguments.Text("--game-data");
  ASSIGN_OR_RETURN(const zero_ad::Import imported, zero_ad::ImportMap(options));
  RETURN_IF_ERROR(WriteFile(path, SerializeScenario(imported.scenario)));
  return ShowImport(imported, path);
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
      }};
}

}  // namespace retake::cli
