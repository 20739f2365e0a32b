#ifndef EDITOR_CLIENT_CLI_OUTPUT_PICTURES_H_
#define EDITOR_CLIENT_CLI_OUTPUT_PICTURES_H_

#include <string>

#include "absl/status/statusor.h"
#include "common/picture/top_down.h"
#include "retake/v1/impact.pb.h"
#include "retake/v1/snapshot.pb.h"

namespace retake::cli {

absl::Status WritePicture(const v1::Scene& scene, const PictureOptions& options,
                          const std::string& path);

// Frames the old and new trails of a report's worst lines.
PictureOptions TrailPicture(const v1::ImpactReport& report,
                            const v1::Scene& scene);

// Frames what a running cinematic or else the recorded camera looks at, and
// rings the recorded selection.
absl::Status FollowCamera(const v1::Snapshot& snapshot,
                          PictureOptions& options);

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_OUTPUT_PICTURES_H_
