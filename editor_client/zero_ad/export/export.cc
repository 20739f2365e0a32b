#include "editor_client/zero_ad/export/export.h"

#include <memory>

#include "common/status.h"
#include "common/text.h"
#include "editor_client/zero_ad/export/draft.h"
#include "editor_client/zero_ad/export/entity_writer.h"
#include "editor_client/zero_ad/export/environment_writer.h"
#include "editor_client/zero_ad/export/file_pair.h"
#include "editor_client/zero_ad/export/left_behind.h"
#include "editor_client/zero_ad/export/path_writer.h"
#include "editor_client/zero_ad/export/settings_writer.h"
#include "editor_client/zero_ad/export/template_mapper.h"
#include "editor_client/zero_ad/export/terrain_writer.h"
#include "editor_client/zero_ad/export/xml_writing.h"
#include "editor_client/zero_ad/import.h"

namespace retake::zero_ad {
namespace {

bool IsInSkirmishFolder(const std::filesystem::path& out) {
  std::error_code error;
  return absolute(out, error).lexically_normal().parent_path().filename() ==
         "skirmishes";
}

absl::StatusOr<MapFiles> ComposeMap(Draft& draft, const ExportOptions& options,
                                    const GameData* game_data, Export& result) {
  ASSIGN_OR_RETURN(ExportedTerrain terrain, WriteTerrain(draft));
  result.tiles = terrain.tiles;
  result.height_shift = terrain.shift;
  WriteEnvironment(draft, terrain.shift);
  WritePaths(draft, terrain.shift);
  const bool skirmish =
      IsInSkirmishFolder(options.out) || HasPlaceholders(draft.scenario);
  ASSIGN_OR_RETURN(CivilisationCodes civilisations,
                   WriteSettings(draft, skirmish, terrain.shift));
  TemplateMapper templates(draft, std::move(civilisations), skirmish,
                           game_data);
  ASSIGN_OR_RETURN(result.entities, WriteEntities(draft, templates));
  return MapFiles{
      Printable(options.out.stem().string()),
      {Printable(options.out.string()), PrintMap(draft.root())},
      NamedFile{Printable(result.pmp.string()), std::move(terrain.pmp)}};
}

}  // namespace

absl::StatusOr<Export> ExportMap(const v1::Scenario& scenario,
                                 const ExportOptions& options) {
  if (options.out.extension() != ".xml") {
    return BadInput("0 A.D. would not find {}; end the name in .xml",
                    Printable(options.out.string()));
  }
  std::unique_ptr<GameData> game_data;
  if (options.game_data) {
    ASSIGN_OR_RETURN(game_data, GameData::Open(*options.game_data));
  }
  Export result;
  result.pmp = std::filesystem::path(options.out).replace_extension(".pmp");
  ASSIGN_OR_RETURN(Draft draft, StartDraft(scenario));
  ASSIGN_OR_RETURN(const MapFiles files,
                   ComposeMap(draft, options, game_data.get(), result));
  // Reading the map back tells what 0 A.D.'s own rules are, and that it is
  // sound.
  const absl::StatusOr<Import> read_back =
      ImportMapFiles(files, game_data.get());
  RETURN_IF_ERROR(
      At("nothing was written, since the scenario gives an unsound map "
         "(`retake open` names the value at fault)",
         read_back.status()));
  WarnOfLeftBehind(scenario, read_back->scenario, draft.warnings);
  RETURN_IF_ERROR(WriteBothFiles(result.pmp, files.pmp->bytes, options.out,
                                 files.xml.bytes));
  result.warnings = draft.warnings.Lines();
  return result;
}

}  // namespace retake::zero_ad
