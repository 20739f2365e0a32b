#ifndef EDITOR_CLIENT_ZERO_AD_TEMPLATE_CONVERSION_H_
#define EDITOR_CLIENT_ZERO_AD_TEMPLATE_CONVERSION_H_

#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "editor_client/zero_ad/game_data.h"
#include "editor_client/zero_ad/template_resolver.h"
#include "editor_client/zero_ad/warnings.h"
#include "retake/v1/scenario.pb.h"

namespace retake::zero_ad {

// The room that a unit takes up, as a radius in metres, by passability class.
using Clearances = std::map<std::string, double>;
absl::StatusOr<Clearances> ReadClearances(const GameData& game_data);

// Each level of resistance lets this share of a hit through.
inline constexpr double kSharePerResistanceLevel = 0.9;

v1::Kind KindOf(const TemplateNode& resolved);

// Expresses a resolved template in Retake's simpler terms and limits.
absl::StatusOr<v1::Template> ConvertTemplate(const std::string& name,
                                             const TemplateNode& resolved,
                                             const Clearances& clearances,
                                             Warnings& warnings);

// The decoration for a name such as "actor|props/flora/ferns.xml".
v1::Template ConvertActor(const std::string& name);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_TEMPLATE_CONVERSION_H_
