#include "editor_client/zero_ad/import.h"

#include <memory>

#include "common/blank_scenario.h"
#include "common/ids.h"
#include "common/status.h"
#include "editor_client/zero_ad/cinematics.h"
#include "editor_client/zero_ad/entities.h"
#include "editor_client/zero_ad/environment.h"
#include "editor_client/zero_ad/map_files.h"
#include "editor_client/zero_ad/sections.h"
#include "editor_client/zero_ad/settings.h"
#include "editor_client/zero_ad/terrain.h"

namespace retake::zero_ad {

absl::StatusOr<v1::Scenario> StartScenario(const std::string& stem) {
  ASSIGN_OR_RETURN(v1::Scenario scenario, BlankScenario(16, 1));
  scenario.clear_players();
  scenario.clear_diplomacy();
  scenario.clear_seed();
  scenario.mutable_terrain()->clear_heights();
  scenario.mutable_terrain()->clear_ground();
  scenario.set_uuid(UuidFromName("0ad/" + stem));
  scenario.mutable_info()->set_name(stem);
  scenario.mutable_zero_ad()->set_file_name(stem + ".xml");
  return scenario;
}

absl::StatusOr<Import> ImportMap(const ImportOptions& options) {
  std::unique_ptr<GameData> game_data;
  if (options.game_data) {
    ASSIGN_OR_RETURN(game_data, GameData::Open(*options.game_data));
  }
  ASSIGN_OR_RETURN(const MapFiles files,
                   ReadMapFiles(options.map, game_data.get()));
  return ImportMapFiles(files, game_data.get());
}

absl::StatusOr<Import> ImportMapFiles(const MapFiles& files,
                                      const GameData* game_data) {
  ASSIGN_OR_RETURN(const auto map, XmlFile::Parse(files.xml, "Scenario"));

  Warnings warnings;
  ASSIGN_OR_RETURN(v1::Scenario scenario, StartScenario(files.stem));
  RETURN_IF_ERROR(KeepSections(*map, *scenario.mutable_zero_ad(), warnings));
  RETURN_IF_ERROR(files.pmp ? ImportPmp(*files.pmp, scenario, warnings)
                            : ImportFlatTerrain(
                                  *map, *scenario.mutable_terrain(), warnings));
  RETURN_IF_ERROR(ImportEnvironment(*map, scenario, warnings));
  ASSIGN_OR_RETURN(const CivilisationCodes civilisations,
                   ImportSettings(*map, scenario, warnings));
  RETURN_IF_ERROR(ImportCinematics(*map, scenario, warnings));
  TemplateChooser templates(scenario, warnings);
  if (game_data != nullptr) {
    RETURN_IF_ERROR(templates.UseGameData(*game_data, civilisations));
  }
  RETURN_IF_ERROR(ImportEntities(*map, templates, scenario, warnings));
  if (game_data != nullptr) {
    RETURN_IF_ERROR(templates.AddCivilisations());
  } else {
    for (const auto& [player, code] : civilisations) {
      warnings.Add(
          "Civilisations replaced by the built-in one; --game-data gives the "
          "real ones",
          code);
    }
  }
  DropUnopposedConquest(scenario, warnings);
  return Import{std::move(scenario), warnings.Lines()};
}

}  // namespace retake::zero_ad
