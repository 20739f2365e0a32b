#include "editor_client/zero_ad/map_files.h"

#include <filesystem>

#include "absl/strings/match.h"
#include "common/status.h"
#include "common/text.h"

namespace retake::zero_ad {
namespace {

namespace fs = std::filesystem;

// The .pmp is as good a name for a map as the .xml.
std::string WithoutExtension(const std::string& map) {
  const bool has_one = absl::EndsWithIgnoreCase(map, ".xml") ||
                       absl::EndsWithIgnoreCase(map, ".pmp");
  return has_one ? map.substr(0, map.size() - 4) : map;
}

bool IsOnDisk(const fs::path& path) {
  std::error_code error;
  return fs::exists(path, error) && !fs::is_directory(path, error);
}

absl::StatusOr<MapFiles> ReadFromDisk(fs::path path) {
  MapFiles files;
  files.stem = Printable(path.stem().string());
  ASSIGN_OR_RETURN(files.xml, ReadNamedFile(path));
  for (const char* extension : {".pmp", ".PMP"}) {
    if (!IsOnDisk(path.replace_extension(extension))) continue;
    ASSIGN_OR_RETURN(files.pmp, ReadNamedFile(path));
    break;
  }
  return files;
}

absl::StatusOr<MapFiles> ReadFromGameData(const std::string& base,
                                          const GameData& game_data) {
  MapFiles files;
  files.stem = Printable(fs::path(base).filename().string());
  ASSIGN_OR_RETURN(files.xml, game_data.Read(base + ".xml"));
  if (game_data.Has(base + ".pmp")) {
    ASSIGN_OR_RETURN(files.pmp, game_data.Read(base + ".pmp"));
  }
  return files;
}

}  // namespace

absl::StatusOr<MapFiles> ReadMapFiles(const std::string& map,
                                      const GameData* game_data) {
  const std::string base = WithoutExtension(map);
  for (const std::string& path : {map, base + ".xml", base + ".XML"}) {
    if (!absl::EndsWithIgnoreCase(path, ".pmp") && IsOnDisk(path)) {
      return ReadFromDisk(path);
    }
  }
  if (game_data == nullptr) {
    return NotFound(
        "{}: there is no such map; give its .xml file, or --game-data to look "
        "inside 0 A.D.'s public.zip",
        Printable(map));
  }
  for (const char* folder : {"", "maps/", "maps/scenarios/", "maps/skirmishes/",
                             "maps/tutorials/"}) {
    if (game_data->Has(folder + base + ".xml")) {
      return ReadFromGameData(folder + base, *game_data);
    }
  }
  return NotFound(
      "{}: there is no such map on disk or in the game data, where a path "
      "looks like scenarios/arcadia",
      Printable(map));
}

}  // namespace retake::zero_ad
