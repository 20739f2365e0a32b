#include "editor_client/gui/render/backdrop_layer.h"

namespace retake::gui {
namespace {

// One strip for each side of the map.
constexpr const char* kSidesVertex = R"(
uniform float floor_level;
out float depth, buried, light, hazy;

void main() {
  float along = float(gl_VertexID / 2) * 4.0;
  float far = float(gl_InstanceID / 2) * tiles * 4.0;
  bool eastwards = gl_InstanceID % 2 == 0;
  vec2 at = eastwards ? vec2(along, far) : vec2(far, along);
  float ground = GroundAt(at);
  float y = gl_VertexID % 2 == 0 ? max(ground, water_level) : floor_level;
  vec3 place = vec3(at.x, y, at.y);
  depth = water_level - y;
  buried = ground - y;
  light = max((eastwards ? towards_sun.z : towards_sun.x) * (far > 0.0 ? 1.0 : -1.0), 0.0);
  hazy = HazeAt(place);
  gl_Position = view_projection * vec4(place, 1.0);
})";

constexpr const char* kSidesFragment = R"(
in float depth, buried, light, hazy;
out vec4 pixel;

void main() {
  vec3 earth = mix(vec3(0.50, 0.39, 0.27), vec3(0.27, 0.24, 0.23), buried / (abs(buried) + 5.0));
  vec3 water = mix(kShallows, kDeeps, 0.55 + 0.45 * depth / (abs(depth) + 2.2));
  vec3 colour = buried < 0.0 ? water * Daylight() : earth * (ambient + 0.15 + sun * light);
  pixel = vec4(mix(colour, haze, hazy), 1.0);
})";

constexpr const char* kSkyVertex = R"(
uniform float lowest_ray, highest_ray;
out float rise;

void main() {
  vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2);
  rise = mix(lowest_ray, highest_ray, corner.y);
  gl_Position = vec4(corner * 2.0 - 1.0, 1.0, 1.0);
})";

constexpr const char* kSkyFragment = R"(
in float rise;
out vec4 pixel;

void main() {
  vec3 above = mix(haze, haze * vec3(0.45, 0.66, 0.98), min(rise * 3.5, 1.0));
  float fade = min(-rise * 1.05, 1.0);
  vec3 below = mix(haze, vec3(0.10, 0.115, 0.14), fade * (2.0 - fade));
  pixel = vec4(rise > 0.0 ? above : below, 1.0);
})";

}  // namespace

BackdropLayer::BackdropLayer()
    : sides_(kSidesVertex, kSidesFragment), sky_(kSkyVertex, kSkyFragment) {}

void BackdropLayer::Draw(const Frame& frame, float lowest_ground) {
  const QOpenGLVertexArrayObject::Binder binder(&no_attributes_);
  const auto tiles = static_cast<int>(frame.moment.scene->terrain().tiles());
  sides_.Use(frame);
  sides_.Set("floor_level", lowest_ground - 4 - 0.05F * tiles);
  Gl().glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (tiles + 1), 4);

  const glm::vec2 size = frame.camera.viewport();
  sky_.Use(frame);
  sky_.Set("lowest_ray",
           frame.camera.RayThrough({size.x / 2, size.y}).direction.y);
  sky_.Set("highest_ray", frame.camera.RayThrough({size.x / 2, 0}).direction.y);
  Gl().glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

}  // namespace retake::gui
