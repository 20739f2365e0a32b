#ifndef EDITOR_CLIENT_ZERO_AD_TERRAIN_H_
#define EDITOR_CLIENT_ZERO_AD_TERRAIN_H_

#include "absl/status/status.h"
#include "editor_client/zero_ad/game_data.h"
#include "editor_client/zero_ad/warnings.h"
#include "editor_client/zero_ad/xml_file.h"
#include "retake/v1/scenario.pb.h"

namespace retake::zero_ad {

// Sets the heights and ground of `scenario` from a .pmp file, and keeps the
// file's textures for export.
absl::Status ImportPmp(const NamedFile& pmp, v1::Scenario& scenario,
                       Warnings& warnings);

// The same for a map that has a Terrain element in place of a .pmp file.
absl::Status ImportFlatTerrain(const XmlFile& map, v1::Terrain& terrain,
                               Warnings& warnings);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_TERRAIN_H_
