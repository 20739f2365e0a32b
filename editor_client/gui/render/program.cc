#include "editor_client/gui/render/program.h"

#include <QOpenGLContext>

namespace retake::gui {
namespace {

constexpr const char* kShaderPrelude = R"(#version 330 core
uniform mat4 view_projection;
uniform vec3 eye, towards_sun, sun, ambient, haze;
uniform float tiles, water_level, haze_start, seconds, top_down;
uniform sampler2D heights, cover, relief, noise;

const vec3 kShallows = vec3(0.27, 0.63, 0.66);
const vec3 kDeeps = vec3(0.09, 0.29, 0.48);

vec3 Daylight() { return ambient + sun * towards_sun.y; }
vec2 CornerUv(vec2 place) { return (place * 0.25 + 0.5) / (tiles + 1.0); }
float GroundAt(vec2 place) { return textureLod(heights, CornerUv(place), 0.0).r; }
vec3 ToEye(vec3 place) { return (eye - place) * vec3(1.0 - top_down, 1.0, 1.0 - top_down); }
float HazeAt(vec3 place) {
  float beyond = max(distance(place, eye) - haze_start, 0.0) * (1.0 - top_down);
  return 0.8 * beyond / (beyond + 3.0 * haze_start + 250.0);
}
)";

}  // namespace

QOpenGLExtraFunctions& Gl() {
  return *QOpenGLContext::currentContext()->extraFunctions();
}

Program::Program(const char* vertex_shader, const char* fragment_shader) {
  const QByteArray prelude = kShaderPrelude;
  if (program_.addShaderFromSourceCode(QOpenGLShader::Vertex,
                                       prelude + vertex_shader) &&
      program_.addShaderFromSourceCode(QOpenGLShader::Fragment,
                                       prelude + fragment_shader)) {
    program_.link();
  }
}

void Program::Use(const Frame& frame) {
  program_.bind();
  const glm::mat4 matrix = frame.camera.ViewProjection();
  Gl().glUniformMatrix4fv(program_.uniformLocation("view_projection"), 1,
                          GL_FALSE, &matrix[0][0]);
  Set("eye", frame.eye);
  Set("towards_sun", frame.light.towards_sun);
  Set("sun", frame.light.sun);
  Set("ambient", frame.light.ambient);
  Set("haze", frame.light.haze);
  const v1::Terrain& terrain = frame.moment.scene->terrain();
  Set("tiles", static_cast<float>(terrain.tiles()));
  Set("water_level", static_cast<float>(terrain.water_level()));
  Set("top_down", frame.camera.top_down() ? 1 : 0);
  Set("haze_start", frame.camera.pose().distance + 20);
  // Water and lava move with the game, so a still scene needs no repainting.
  Set("seconds", static_cast<float>(frame.moment.status.tick() % 36000 *
                                    frame.moment.status.tick_ms()) /
                     1000);
  program_.setUniformValue("heights", kHeightsUnit);
  program_.setUniformValue("cover", kCoverUnit);
  program_.setUniformValue("relief", kReliefUnit);
  program_.setUniformValue("noise", kNoiseUnit);
}

void Feed(std::initializer_list<Attribute> attributes, size_t stride,
          bool per_instance, size_t first) {
  QOpenGLExtraFunctions& gl = Gl();
  for (const auto& [location, count, offset, bytes] : attributes) {
    gl.glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets so.
    const auto* start = reinterpret_cast<const void*>(first * stride + offset);
    gl.glVertexAttribPointer(location, count,
                             bytes ? GL_UNSIGNED_BYTE : GL_FLOAT, bytes,
                             static_cast<GLsizei>(stride), start);
    gl.glVertexAttribDivisor(location, per_instance ? 1 : 0);
  }
}

}  // namespace retake::gui
