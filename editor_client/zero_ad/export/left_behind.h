#ifndef EDITOR_CLIENT_ZERO_AD_EXPORT_LEFT_BEHIND_H_
#define EDITOR_CLIENT_ZERO_AD_EXPORT_LEFT_BEHIND_H_

#include "editor_client/zero_ad/warnings.h"
#include "retake/v1/scenario.pb.h"

namespace retake::zero_ad {

// Warns of all in `scenario` that a map has no place for. `read_back` is the
// import of the exported map: with game data, it has 0 A.D.'s own rules.
void WarnOfLeftBehind(const v1::Scenario& scenario,
                      const v1::Scenario& read_back, Warnings& warnings);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_EXPORT_LEFT_BEHIND_H_
