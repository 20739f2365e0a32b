#ifndef EDITOR_CLIENT_ZERO_AD_MAP_FILES_H_
#define EDITOR_CLIENT_ZERO_AD_MAP_FILES_H_

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "editor_client/zero_ad/game_data.h"

namespace retake::zero_ad {

// The two files of a map.
struct MapFiles {
  // The name of the .xml file, without folder or extension.
  std::string stem;
  NamedFile xml;
  // Flat maps have none.
  std::optional<NamedFile> pmp;
};

// Looks for `map` on disk, and then inside `game_data`, which may be null.
absl::StatusOr<MapFiles> ReadMapFiles(const std::string& map,
                                      const GameData* game_data);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_MAP_FILES_H_
