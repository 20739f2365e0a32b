#ifndef EDITOR_CLIENT_ZERO_AD_EXPORT_TEXTURING_H_
#define EDITOR_CLIENT_ZERO_AD_EXPORT_TEXTURING_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "editor_client/zero_ad/export/draft.h"
#include "editor_client/zero_ad/pmp_format.h"

namespace retake::zero_ad {

struct Texturing {
  struct Tile {
    uint32_t texture = 0;
    uint32_t second = kNoTexture;
    int32_t priority = 0;
  };

  std::vector<std::string> names;
  // In the order of Terrain.ground.
  std::vector<Tile> tiles;
};

// A tile keeps its imported texture unless it was painted. Then it gets the
// map's commonest texture of its ground, or failing that a stock one. The
// scenario's terrain must have a ground for each tile.
absl::StatusOr<Texturing> ChooseTextures(Draft& draft);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_EXPORT_TEXTURING_H_
