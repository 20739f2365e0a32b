#ifndef EDITOR_CLIENT_ZERO_AD_GAME_DATA_H_
#define EDITOR_CLIENT_ZERO_AD_GAME_DATA_H_

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace retake::zero_ad {

// A file's contents, with the name by which errors refer to it.
struct NamedFile {
  std::string name;
  std::string bytes;
};

// The files of a 0 A.D. mod. Paths are relative to its top, such as
// "maps/scenarios/arcadia.xml", and never lead outside it.
class GameData {
 public:
  // Opens a zip archive, an unpacked one, or the folder that holds public.zip.
  static absl::StatusOr<std::unique_ptr<GameData>> Open(
      const std::filesystem::path& path);

  virtual ~GameData() = default;

  virtual bool Has(const std::string& path) const = 0;
  virtual absl::StatusOr<NamedFile> Read(const std::string& path) const = 0;
  // The paths of the files at any depth below `folder`, which ends in "/".
  virtual std::vector<std::string> List(std::string_view folder) const = 0;
};

absl::StatusOr<NamedFile> ReadNamedFile(const std::filesystem::path& path);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_GAME_DATA_H_
