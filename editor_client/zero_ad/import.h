#ifndef EDITOR_CLIENT_ZERO_AD_IMPORT_H_
#define EDITOR_CLIENT_ZERO_AD_IMPORT_H_

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "editor_client/zero_ad/map_files.h"
#include "retake/v1/scenario.pb.h"

namespace retake::zero_ad {

struct ImportOptions {
  // A map's .xml file, or its path inside the game data, with or without
  // "maps/" and ".xml".
  std::string map;
  // 0 A.D.'s public.zip, or a folder with the same contents.
  std::optional<std::filesystem::path> game_data;
};

struct Import {
  v1::Scenario scenario;
  // One printable line for each kind of thing that was changed or left out.
  std::vector<std::string> warnings;
};

// Turns a 0 A.D. map into a scenario. The same input gives the same scenario.
absl::StatusOr<Import> ImportMap(const ImportOptions& options);

// The same for files that have been read. `game_data` may be null.
absl::StatusOr<Import> ImportMapFiles(const MapFiles& files,
                                      const GameData* game_data);

// Where the import of a map named `stem` starts: a blank scenario, which
// supplies whatever the map leaves unsaid, such as its light.
absl::StatusOr<v1::Scenario> StartScenario(const std::string& stem);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_IMPORT_H_
