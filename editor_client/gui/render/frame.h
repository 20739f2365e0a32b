#ifndef EDITOR_CLIENT_GUI_RENDER_FRAME_H_
#define EDITOR_CLIENT_GUI_RENDER_FRAME_H_

#include <array>
#include <glm/glm.hpp>

#include "editor_client/model/editor.h"

namespace retake::gui {

// A scene's light, with enough left at night to work by.
struct Light {
  explicit Light(const v1::Overlay& overlay);
  bool operator==(const Light&) const = default;

  glm::vec3 towards_sun;
  glm::vec3 sun;
  glm::vec3 ambient;
  glm::vec3 haze;
};

// What all layers of one picture share. The editor has a scene.
struct Frame {
  Frame(const model::Editor& editor, float its_pixel_ratio);

  bool SeesBall(glm::vec3 centre, float radius) const;
  bool SeesBox(glm::vec3 low, glm::vec3 high) const;
  float MetresPerPixel(glm::vec3 point) const {
    return camera.top_down() ? pixel_size
                             : pixel_size * glm::distance(point, eye);
  }

  const model::Camera& camera;
  const model::Moment& moment;
  Light light;
  glm::vec3 eye;
  float pixel_ratio;
  // In metres: at a distance of one metre or, from the top, everywhere.
  float pixel_size;
  // The view's four sides, facing inwards.
  std::array<glm::vec4, 4> sides = {};
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_RENDER_FRAME_H_
