#ifndef EDITOR_CLIENT_ZERO_AD_EXPORT_EXPORT_H_
#define EDITOR_CLIENT_ZERO_AD_EXPORT_EXPORT_H_

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "retake/v1/scenario.pb.h"

namespace retake::zero_ad {

struct ExportOptions {
  // The map's .xml file. In a folder named "skirmishes", it is a skirmish map.
  std::filesystem::path out;
  // 0 A.D.'s public.zip, or a folder with the same contents.
  std::optional<std::filesystem::path> game_data;
};

struct Export {
  std::filesystem::path pmp;
  uint32_t tiles = 0;
  // Metres added to every height.
  int32_t height_shift = 0;
  // Decoration counts too, as it does in 0 A.D.
  size_t entities = 0;
  // One printable line for each kind of thing that was changed or left out.
  std::vector<std::string> warnings;
};

// Writes a scenario as a 0 A.D. map: the .xml file and a .pmp beside it. On
// failure, both paths hold what they held before.
absl::StatusOr<Export> ExportMap(const v1::Scenario& scenario,
                                 const ExportOptions& options);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_EXPORT_EXPORT_H_
