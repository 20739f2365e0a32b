#include "editor_client/gui/render/figure_layer.h"

#include <algorithm>

namespace retake::gui {
namespace {

// A figure of fewer pixels than these casts a coarse shadow, is coarse itself,
// casts no shadow, or is a dot.
constexpr float kFineShadowPixels = 38;
constexpr float kFinePixels = 21;
constexpr float kShadowPixels = 10;
constexpr float kShapePixels = 6.5F;
// Litter of fewer is left out.
constexpr float kLitterPixels = 3;

// Colours are 0xAARRGGBB in a little-endian word, hence `bgr`.
const QByteArray kFigureInputs = R"(
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 paint;
layout(location = 3) in vec4 place_and_angle;
layout(location = 4) in vec4 scale_and_tilt;
layout(location = 5) in vec4 owner;
layout(location = 6) in float shade;
uniform float draped, opacity;
flat out vec4 colour;

vec3 Turned(vec3 v) {
  float s = sin(place_and_angle.w), c = cos(place_and_angle.w);
  return vec3(v.x * c + v.z * s, v.y, v.z * c - v.x * s);
}
vec3 Place() {
  vec3 local = corner * scale_and_tilt.xyz;
  local.y += local.z * scale_and_tilt.w;
  vec3 place = place_and_angle.xyz + Turned(local);
  if (draped > 0.0) place.y = GroundAt(place.xz) + local.y;
  return place;
}
)";

constexpr const char* kBodyVertex = R"(
void main() {
  vec3 place = Place();
  vec3 facing = Turned(normalize(normal / scale_and_tilt.xyz));
  float sunlit = textureLod(relief, CornerUv(place_and_angle.xz), 0.0).a;
  // Some light comes from the eye, so that no side is ever a flat shadow.
  float fill = max(dot(facing, normalize(ToEye(place))), 0.0);
  vec3 light = ambient * (0.88 + 0.08 * facing.y) + Daylight() * 0.24 * fill +
               sun * max(dot(facing, towards_sun), 0.0) * (0.25 + 0.6 * sunlit);
  vec3 lit = paint.bgr * mix(vec3(1.0), owner.bgr * 1.1 + 0.04, paint.a) * light;
  // The brighter plants are also the yellower.
  lit *= vec3(paint.g > paint.r + 0.05 ? shade * shade : shade, shade, shade);
  float sunk = clamp((water_level - place_and_angle.y - 1.0) * 0.4, 0.0, 0.85);
  if (place.y < water_level) lit = mix(lit, kDeeps * Daylight(), sunk);
  if (opacity < 1.0) lit = mix(lit, vec3(0.8, 0.92, 1.0), 0.25);
  colour = vec4(mix(lit, haze, HazeAt(place)), min(opacity * max(shade, 1.0), 1.0));
  gl_Position = view_projection * vec4(place, 1.0);
})";

// Flattens the shape onto the ground, away from the sun.
constexpr const char* kShadowVertex = R"(
void main() {
  vec3 place = Place();
  float height = max(place.y - GroundAt(place_and_angle.xz), 0.0);
  place.xz -= towards_sun.xz / max(towards_sun.y, 0.5) * height;
  place.xz = clamp(place.xz, 0.0, tiles * 4.0);
  place.y = GroundAt(place.xz);
  colour = vec4(0.02, 0.05, 0.13, 0.55 * sun.g * (1.0 - HazeAt(place)));
  // Nearer the eye, so that bumps between its corners do not hide it.
  place += normalize(ToEye(place)) + 0.004 * ToEye(place);
  gl_Position = view_projection * vec4(place, 1.0);
})";

constexpr const char* kDotVertex = R"(
void main() {
  vec3 place = place_and_angle.xyz;
  colour = vec4(mix(owner.bgr * Daylight() * shade, haze, HazeAt(place)), 1.0);
  place += 0.01 * ToEye(place);
  gl_Position = view_projection * vec4(place, 1.0);
  gl_PointSize = scale_and_tilt.x;
})";

constexpr const char* kFigureFragment = R"(
flat in vec4 colour;
out vec4 pixel;
void main() { pixel = colour; })";

Program FigureProgram(const char* main) {
  return {(kFigureInputs + main).constData(), kFigureFragment};
}

}  // namespace

FigureLayer::FigureLayer()
    : bodies_(FigureProgram(kBodyVertex)),
      shadows_(FigureProgram(kShadowVertex)),
      dots_(FigureProgram(kDotVertex)) {
  std::vector<MeshVertex> vertices;
  const auto append = [&vertices](const std::vector<MeshVertex>& mesh) {
    const Vertices added = {static_cast<int>(vertices.size()),
                            static_cast<int>(mesh.size())};
    vertices.insert(vertices.end(), mesh.begin(), mesh.end());
    return added;
  };
  for (const Shape& shape : AllShapes()) {
    const Vertices fine = append(shape.fine);
    const Vertices coarse = append(shape.coarse);
    const bool low = shape.fit == Fit::kLitter || shape.fit == Fit::kField;
    const Vertices none = {};
    batches_.push_back({&shape, kFinest, fine, low ? none : fine});
    batches_.push_back({&shape, kFine, fine, low ? none : coarse});
    batches_.push_back({&shape, kCoarse, coarse, low ? none : coarse});
    batches_.push_back({&shape, kShadowless, coarse, none});
    batches_.push_back({&shape, kGhostly, fine, none});
  }
  const QOpenGLVertexArrayObject::Binder binder(&layout_);
  meshes_.create();
  meshes_.bind();
  meshes_.allocate(vertices.data(),
                   static_cast<int>(vertices.size() * sizeof(MeshVertex)));
  Feed({{0, 3, offsetof(MeshVertex, place)},
        {1, 3, offsetof(MeshVertex, normal)},
        {2, 4, offsetof(MeshVertex, paint), true}},
       sizeof(MeshVertex), false);
  instances_.create();
  instances_.setUsagePattern(QOpenGLBuffer::StreamDraw);
}

void FigureLayer::Enlist(const Frame& frame, const Figure& figure,
                         float progress, bool ghost) {
  const Shape& shape = *figure.shape;
  const float widest = std::max(figure.scale.x, figure.scale.z);
  const float metres =
      std::max(shape.height * figure.scale.y, 2 * shape.radius * widest);
  // With room for its shadow, or for its boost.
  if (!frame.SeesBall(figure.to.at, 2.5F * metres)) return;
  const auto [at, angle] = figure.At(progress);
  const float metres_per_pixel = frame.MetresPerPixel(at);
  const float boost = figure.Boost(metres_per_pixel, frame.camera.top_down());
  const float pixels = metres * boost / metres_per_pixel;
  Instance instance = {{at, angle + figure.twist},
                       {figure.scale * boost, figure.tilt},
                       figure.colour,
                       figure.shade};

  Detail detail = pixels > kFineShadowPixels ? kFinest
                  : pixels > kFinePixels     ? kFine
                  : pixels > kShadowPixels   ? kCoarse
                                             : kShadowless;
  if (ghost) {
    detail = kGhostly;
  } else if (shape.fit == Fit::kLitter) {
    if (pixels < kLitterPixels) return;
  } else if (pixels < kShapePixels) {
    const bool owned = shape.tone == kTeam;
    instance.place_and_angle.y += shape.height * figure.scale.y / 2;
    instance.scale_and_tilt.x =
        std::max(0.62F * pixels, owned ? 3.0F : 1.0F) * frame.pixel_ratio;
    if (!owned) {
      instance.colour = shape.tone;
      instance.shade *= 0.85F;
    }
    return specks_.push_back(instance);
  }
  if (figure.built < 1) {
    const glm::vec2 stretch = figure.half / scaffold_->half;
    batches_[scaffold_->index * kDetails + kFinest].instances.push_back(
        {{at, angle},
         {stretch.x, std::max(shape.height * figure.scale.y / 8, 0.3F),
          stretch.y, 0},
         figure.colour,
         1});
    instance.scale_and_tilt.y *= std::max(figure.built, 0.04F);
  }
  batches_[shape.index * kDetails + detail].instances.push_back(instance);
}

void FigureLayer::UploadInstances() {
  std::vector<Instance> all = specks_;
  for (Batch& batch : batches_) {
    batch.first_instance = all.size();
    all.insert(all.end(), batch.instances.begin(), batch.instances.end());
  }
  instances_.bind();
  instances_.allocate(all.data(),
                      static_cast<int>(all.size() * sizeof(Instance)));
}

void FigureLayer::FeedInstances(size_t first, bool per_instance) {
  Feed({{3, 4, offsetof(Instance, place_and_angle)},
        {4, 4, offsetof(Instance, scale_and_tilt)},
        {5, 4, offsetof(Instance, colour), true},
        {6, 1, offsetof(Instance, shade)}},
       sizeof(Instance), per_instance, first);
}

void FigureLayer::DrawBatches(Program& program, Vertices Batch::*part,
                              bool ghostly) {
  for (const Batch& batch : batches_) {
    const auto [first, count] = batch.*part;
    if (batch.instances.empty() || count == 0 ||
        (batch.detail == kGhostly) != ghostly)
      continue;
    program.Set("draped", batch.shape->fit == Fit::kField ? 1 : 0);
    FeedInstances(batch.first_instance, true);
    Gl().glDrawArraysInstanced(GL_TRIANGLES, first, count,
                               static_cast<GLsizei>(batch.instances.size()));
  }
}

void FigureLayer::Draw(const Frame& frame, const Stage& stage) {
  specks_.clear();
  for (Batch& batch : batches_) batch.instances.clear();
  for (const Figure& figure : stage.decoration())
    Enlist(frame, figure, 1, false);
  for (const Figure& figure : stage.entities())
    Enlist(frame, figure, stage.progress(), false);
  for (const Figure& figure : stage.missiles())
    Enlist(frame, figure, stage.progress(), false);
  for (const Figure& figure : stage.ghosts()) Enlist(frame, figure, 1, true);
  const QOpenGLVertexArrayObject::Binder binder(&layout_);
  UploadInstances();

  QOpenGLExtraFunctions& gl = Gl();
  gl.glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  // The stencil lets only one shadow darken each pixel.
  gl.glEnable(GL_BLEND);
  gl.glEnable(GL_STENCIL_TEST);
  gl.glStencilFunc(GL_EQUAL, 0, 0xff);
  gl.glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
  gl.glDepthMask(GL_FALSE);
  shadows_.Use(frame);
  DrawBatches(shadows_, &Batch::shadow, false);
  gl.glDepthMask(GL_TRUE);
  gl.glDisable(GL_STENCIL_TEST);
  gl.glDisable(GL_BLEND);

  if (!specks_.empty()) {
    gl.glEnable(GL_PROGRAM_POINT_SIZE);
    dots_.Use(frame);
    FeedInstances(0, false);
    // There may be more dots than the meshes have vertices.
    for (const GLuint unused : {0, 1, 2}) gl.glDisableVertexAttribArray(unused);
    gl.glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(specks_.size()));
    for (const GLuint unused : {0, 1, 2}) gl.glEnableVertexAttribArray(unused);
  }
  bodies_.Use(frame);
  bodies_.Set("opacity", 1);
  DrawBatches(bodies_, &Batch::body, false);
  gl.glEnable(GL_BLEND);
  bodies_.Set("opacity", 0.55F);
  DrawBatches(bodies_, &Batch::body, true);
  gl.glDisable(GL_BLEND);
}

}  // namespace retake::gui
