#ifndef EDITOR_CLIENT_MODEL_TOOLS_PLACES_H_
#define EDITOR_CLIENT_MODEL_TOOLS_PLACES_H_

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>

#include "editor_client/model/tools/tool.h"

// Places on the map, as x and z in metres.
namespace retake::tools {

// Empty beside the map.
std::optional<glm::vec2> PlaceUnder(const Editor& editor,
                                    const std::optional<Pointer>& pointer);
// For a drag, which goes on along the map's edge.
glm::vec2 NearestPlaceUnder(const Editor& editor, glm::vec2 pixel);
// Where the ray through `pixel` meets a level. Empty above the horizon.
std::optional<glm::vec3> LevelUnder(const model::Camera& camera,
                                    glm::vec2 pixel, float height);

glm::vec3 OnGround(const Editor& editor, glm::vec2 place);
glm::vec2 Clamped(const Editor& editor, glm::vec2 place);

// The scenario's setting, which Ctrl turns round.
bool Snaps(const Editor& editor, const Pointer& pointer);
glm::vec2 Snapped(const Editor& editor, glm::vec2 place,
                  const Pointer& pointer);
float SnappedDegrees(const Editor& editor, float degrees,
                     const Pointer& pointer);

// Degrees from north towards east.
float Bearing(glm::vec2 direction);
glm::vec2 Turned(glm::vec2 offset, float degrees);

// Rounded, so that files hold no noise: to centimetres, and to tenths of a
// degree from 0 to 360.
double TidyMetres(double metres);
double TidyDegrees(double degrees);
v1::Place ToPlace(glm::vec2 place);

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_PLACES_H_
