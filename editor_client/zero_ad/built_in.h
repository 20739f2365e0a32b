#ifndef EDITOR_CLIENT_ZERO_AD_BUILT_IN_H_
#define EDITOR_CLIENT_ZERO_AD_BUILT_IN_H_

#include <optional>
#include <string_view>

#include "retake/v1/scenario.pb.h"

namespace retake::zero_ad {

// Whether a template's name is that of a bare model, which is decoration.
bool IsActor(std::string_view name);

// The kind that a template's name suggests. Nothing for things that take no
// part in the game, such as birds and trigger points.
std::optional<v1::Kind> GuessKind(std::string_view name);

// The built-in template of `kind` that comes nearest to `description`: a
// template's name, and perhaps its classes.
std::string_view NearestBuiltIn(v1::Kind kind, std::string_view description);

// The template for what has no kind. A built-in feature would block the way.
inline constexpr std::string_view kMarkerName = "marker";
v1::Template MarkerTemplate();

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_BUILT_IN_H_
