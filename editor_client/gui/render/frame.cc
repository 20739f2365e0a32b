#include "editor_client/gui/render/frame.h"

#include <algorithm>

#include "common/picture/geometry.h"
#include "common/picture/rgb.h"

namespace retake::gui {
namespace {

glm::vec3 ChannelsOf(const v1::Colour& colour) {
  const picture::Rgb rgb = picture::FromColour(colour);
  return {rgb.r, rgb.g, rgb.b};
}

}  // namespace

Light::Light(const v1::Overlay& overlay) {
  const v1::Lighting& lighting = overlay.lighting();
  const bool lit = overlay.has_lighting();
  const auto elevation =
      static_cast<float>(lit ? lighting.sun_elevation() : 45);
  // A lower sun would leave nothing but shadow.
  const float rise = glm::radians(std::clamp(elevation, 18.0F, 85.0F));
  const picture::Vec heading =
      picture::Heading(static_cast<float>(lighting.sun_azimuth() / 360)) *
      std::cos(rise);
  towards_sun = {heading.x, std::sin(rise), heading.y};
  sun = (lit ? ChannelsOf(lighting.sun()) : glm::vec3(1)) *
        (0.66F * picture::Ramp(-6, 4, elevation));
  ambient =
      0.25F + 0.7F * (lit ? ChannelsOf(lighting.ambient()) : glm::vec3(0.5F));
  // Level ground is never lit so brightly that sand and snow burn out.
  const glm::vec3 level = ambient + sun * towards_sun.y;
  const float exposure =
      std::min(1.0F, 0.96F / std::max({level.r, level.g, level.b}));
  sun *= exposure;
  ambient *= exposure;
  haze = glm::min(ambient + sun * 0.65F, 1.1F) * glm::vec3(0.72, 0.8, 0.87);
}

Frame::Frame(const model::Editor& editor, float its_pixel_ratio)
    : camera(editor.camera),
      moment(editor.session.moment()),
      light(moment.scene->overlay()),
      eye(camera.Eye()),
      pixel_ratio(its_pixel_ratio),
      pixel_size(camera.MetresPerPixel(camera.pose().target) /
                 (camera.top_down() ? 1 : camera.pose().distance)) {
  const glm::mat4 rows = glm::transpose(camera.ViewProjection());
  sides = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1],
           rows[3] - rows[1]};
  for (glm::vec4& side : sides) side /= glm::length(glm::vec3(side));
}

bool Frame::SeesBall(glm::vec3 centre, float radius) const {
  return std::ranges::all_of(sides, [&](const glm::vec4& side) {
    return side.x * centre.x + side.y * centre.y + side.z * centre.z + side.w >
           -radius;
  });
}

bool Frame::SeesBox(glm::vec3 low, glm::vec3 high) const {
  return std::ranges::all_of(sides, [&](const glm::vec4& side) {
    const glm::vec3 innermost =
        glm::mix(low, high, glm::step(0.0F, glm::vec3(side)));
    return glm::dot(side, glm::vec4(innermost, 1)) >= 0;
  });
}

}  // namespace retake::gui
