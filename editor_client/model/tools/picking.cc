#include "editor_client/model/tools/picking.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <limits>
#include <tuple>

#include "editor_client/model/tools/places.h"

namespace retake::tools {
namespace {

constexpr float kTallestMetres = 16;
constexpr float kSlackPixels = 4;

// Half the width, the height and half the depth of the box that the view's
// model roughly fills.
glm::vec3 BodyOf(const v1::Template& kind, float metres_per_pixel) {
  const std::string& shape = kind.look().model();
  const float radius = std::max(kind.radius(), 0.4);
  const glm::vec2 half = kind.width() > 0
                             ? glm::vec2(kind.width(), kind.depth()) / 2.0F
                             : glm::vec2(radius);
  const float reach = std::max(half.x, half.y);
  if (shape == "tree") return {reach * 1.8F, 8, reach * 1.8F};
  float height = reach * 1.3F;
  if (kind.kind() == v1::KIND_UNIT) {
    // From afar, the view draws units larger than life.
    height = std::clamp(17 * metres_per_pixel, reach * 5, reach * 12);
  }
  if (shape == "tower") height = reach * 5;
  if (shape == "wall") height = 4;
  if (shape == "farm") height = 0.6F;
  return {half.x, std::min(height, kTallestMetres), half.y};
}

// How far along a ray it enters a box.
std::optional<float> Entry(const model::Camera::Ray& ray, glm::vec3 least,
                           glm::vec3 most) {
  float enters = 0;
  float leaves = std::numeric_limits<float>::max();
  for (int axis = 0; axis < 3; ++axis) {
    const float pace = ray.direction[axis] == 0 ? 1e-9F : ray.direction[axis];
    const float one = (least[axis] - ray.origin[axis]) / pace;
    const float other = (most[axis] - ray.origin[axis]) / pace;
    enters = std::max(enters, std::min(one, other));
    leaves = std::min(leaves, std::max(one, other));
  }
  return enters <= leaves ? std::optional(enters) : std::nullopt;
}

glm::vec3 Unturned(glm::vec3 vector, float degrees) {
  const glm::vec2 level = Turned({vector.x, vector.z}, -degrees);
  return {level.x, vector.y, level.y};
}

}  // namespace

std::optional<Object> PickAmong(const Editor& editor, const Objects& objects,
                                glm::vec2 pixel) {
  const model::Camera::Ray ray = editor.camera.RayThrough(pixel);
  std::optional<Object> picked;
  std::tuple<bool, bool, bool, float> best;
  for (const Object& object : objects) {
    const v1::Template& kind = TemplateOf(editor, object.template_name);
    const glm::vec3 foot = OnGround(editor, object.at);
    const model::Camera::Ray local = {
        Unturned(ray.origin - foot, object.degrees),
        Unturned(ray.direction, object.degrees)};
    const float metres_per_pixel = editor.camera.MetresPerPixel(foot);
    const glm::vec3 most = BodyOf(kind, metres_per_pixel);
    const glm::vec3 least = {-most.x, -0.3F, -most.z};
    const float slack = kSlackPixels * metres_per_pixel;
    if (!Entry(local, least - slack, most + slack)) continue;
    const std::optional<float> hit = Entry(local, least, most);
    const float aside = glm::length(glm::cross(local.origin, local.direction));
    const std::tuple rank(kind.kind() != v1::KIND_UNIT,
                          kind.kind() == v1::KIND_DECORATION, !hit,
                          hit.value_or(aside));
    if (!picked || rank < best) std::tie(picked, best) = std::tie(object, rank);
  }
  return picked;
}

std::optional<Object> Pick(const Editor& editor, glm::vec2 pixel) {
  if (editor.session.scene() == nullptr) return std::nullopt;
  // Only what stands under the ray's last stretch can be in its way.
  const glm::vec2 end = NearestPlaceUnder(editor, pixel);
  const glm::vec3 ground = OnGround(editor, end);
  const glm::vec3 start =
      LevelUnder(editor.camera, pixel, ground.y + 2 * kTallestMetres)
          .value_or(editor.camera.Eye());
  double widest = 2;
  for (const auto& [key, view] : editor.session.scene()->templates()) {
    widest = std::max({widest, 2 * view.radius(), view.width(), view.depth()});
  }
  const auto margin = static_cast<float>(
      widest + 2 * kSlackPixels * editor.camera.MetresPerPixel(ground));
  const glm::vec2 begin = {start.x, start.z};
  return PickAmong(editor,
                   ObjectsWithin(editor, glm::min(begin, end) - margin,
                                 glm::max(begin, end) + margin),
                   pixel);
}

Objects InBox(const Editor& editor, Objects objects, glm::vec2 from,
              glm::vec2 to) {
  std::erase_if(objects, [&](const Object& object) {
    const auto pixel = editor.camera.ToScreen(OnGround(editor, object.at) +
                                              glm::vec3(0, 0.5F, 0));
    return !pixel ||
           glm::clamp(*pixel, glm::min(from, to), glm::max(from, to)) != *pixel;
  });
  return objects;
}

Objects InBox(const Editor& editor, glm::vec2 from, glm::vec2 to) {
  return InBox(
      editor,
      ObjectsWithin(editor, {0, 0}, glm::vec2(editor.session.MapSize())), from,
      to);
}

}  // namespace retake::tools
