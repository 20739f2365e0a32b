#ifndef EDITOR_CLIENT_ZERO_AD_EXPORT_TERRAIN_WRITER_H_
#define EDITOR_CLIENT_ZERO_AD_EXPORT_TERRAIN_WRITER_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "editor_client/zero_ad/export/draft.h"

namespace retake::zero_ad {

struct ExportedTerrain {
  std::string pmp;
  // The side, padded to whole patches.
  uint32_t tiles = 0;
  // Metres added to every height, to bring them into 0 A.D.'s range.
  int32_t shift = 0;
};

absl::StatusOr<ExportedTerrain> WriteTerrain(Draft& draft);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_EXPORT_TERRAIN_WRITER_H_
