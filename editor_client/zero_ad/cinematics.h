#ifndef EDITOR_CLIENT_ZERO_AD_CINEMATICS_H_
#define EDITOR_CLIENT_ZERO_AD_CINEMATICS_H_

#include "absl/status/status.h"
#include "editor_client/zero_ad/warnings.h"
#include "editor_client/zero_ad/xml_file.h"
#include "retake/v1/scenario.pb.h"

namespace retake::zero_ad {

// The name that a Path element has in the scenario.
std::string CinematicName(pugi::xml_node path);

// Adds a cinematic for each of the map's camera paths.
absl::Status ImportCinematics(const XmlFile& map, v1::Scenario& scenario,
                              Warnings& warnings);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_CINEMATICS_H_
