#include "editor_client/model/tools/places.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

namespace retake::tools {

std::optional<glm::vec2> PlaceUnder(const Editor& editor,
                                    const std::optional<Pointer>& pointer) {
  if (!pointer) return std::nullopt;
  const auto ground = editor.camera.GroundUnder(pointer->pixel);
  if (!ground) return std::nullopt;
  return Clamped(editor, {ground->x, ground->z});
}

glm::vec2 NearestPlaceUnder(const Editor& editor, glm::vec2 pixel) {
  if (const auto place = PlaceUnder(editor, Pointer{pixel})) return *place;
  const model::Camera::Ray ray = editor.camera.RayThrough(pixel);
  const glm::vec3 beyond =
      ray.origin +
      ray.direction * (2 * static_cast<float>(editor.session.MapSize()));
  const glm::vec3 point =
      LevelUnder(editor.camera, pixel, editor.camera.pose().target.y)
          .value_or(beyond);
  return Clamped(editor, {point.x, point.z});
}

std::optional<glm::vec3> LevelUnder(const model::Camera& camera,
                                    glm::vec2 pixel, float height) {
  const model::Camera::Ray ray = camera.RayThrough(pixel);
  if (ray.direction.y > -0.02F || ray.origin.y <= height) return std::nullopt;
  return ray.origin +
         ray.direction * ((height - ray.origin.y) / ray.direction.y);
}

glm::vec3 OnGround(const Editor& editor, glm::vec2 place) {
  return {place.x, editor.session.GroundHeight(place.x, place.y), place.y};
}

glm::vec2 Clamped(const Editor& editor, glm::vec2 place) {
  const auto edge =
      static_cast<float>(std::max(editor.session.MapSize() - 0.01, 0.0));
  return glm::clamp(place, 0.0F, edge);
}

bool Snaps(const Editor& editor, const Pointer& pointer) {
  return editor.outline.settings().editor().snap_to_grid() != pointer.control;
}

glm::vec2 Snapped(const Editor& editor, glm::vec2 place,
                  const Pointer& pointer) {
  const auto spacing =
      static_cast<float>(editor.outline.settings().editor().grid_spacing());
  if (spacing > 0 && Snaps(editor, pointer)) {
    place = glm::round(place / spacing) * spacing;
  }
  return Clamped(editor, place);
}

float SnappedDegrees(const Editor& editor, float degrees,
                     const Pointer& pointer) {
  const float step = Snaps(editor, pointer) ? 15 : 1;
  return std::round(degrees / step) * step;
}

float Bearing(glm::vec2 direction) {
  return glm::degrees(std::atan2(direction.x, direction.y));
}

glm::vec2 Turned(glm::vec2 offset, float degrees) {
  const float sine = std::sin(glm::radians(degrees));
  const float cosine = std::cos(glm::radians(degrees));
  return {offset.x * cosine + offset.y * sine,
          offset.y * cosine - offset.x * sine};
}

double TidyMetres(double metres) { return std::round(metres * 100) / 100; }

double TidyDegrees(double degrees) {
  return std::fmod(std::fmod(std::round(degrees * 10), 3600) + 3600, 3600) / 10;
}

v1::Place ToPlace(glm::vec2 place) {
  v1::Place message;
  message.set_x(TidyMetres(place.x));
  message.set_z(TidyMetres(place.y));
  return message;
}

}  // namespace retake::tools
