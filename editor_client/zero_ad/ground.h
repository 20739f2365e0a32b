#ifndef EDITOR_CLIENT_ZERO_AD_GROUND_H_
#define EDITOR_CLIENT_ZERO_AD_GROUND_H_

#include <optional>
#include <string>

#include "retake/v1/scenario.pb.h"

namespace retake::zero_ad {

// The ground that a texture's name suggests, if any.
std::optional<v1::Ground> GroundOfTexture(const std::string& texture);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_GROUND_H_
