#include "editor_client/gui/render/terrain_layer.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "common/units.h"

namespace retake::gui {
namespace {

// Along a patch's side. The vertex shader knows it too.
constexpr int kPatchCells = 16;
constexpr float kMostCellPixels = 13;

constexpr const char* kTerrainVertex = R"(
layout(location = 0) in vec3 origin_and_stride;
layout(location = 1) in vec4 edge_strides;
out vec4 place_and_haze;

void main() {
  ivec2 cell = ivec2(gl_VertexID % 17, gl_VertexID / 17);
  vec2 corner = origin_and_stride.xy + vec2(cell) * origin_and_stride.z;
  // An edge keeps to the corners of a coarser neighbour, so no crack opens.
  vec2 snap = vec2(
      cell.y == 0 ? edge_strides.z : cell.y == 16 ? edge_strides.w : 1.0,
      cell.x == 0 ? edge_strides.x : cell.x == 16 ? edge_strides.y : 1.0);
  corner = mix(floor(corner / snap) * snap, vec2(tiles), step(tiles, corner));
  vec3 place = vec3(corner.x * 4.0, texelFetch(heights, ivec2(corner), 0).r,
                    corner.y * 4.0);
  place_and_haze = vec4(place, HazeAt(place));
  gl_Position = view_projection * vec4(place, 1.0);
})";

// A ray that ends on the bed has crossed the water, so the water needs no
// surface of its own.
constexpr const char* kTerrainFragment = R"(
uniform float grid_spacing;
in vec4 place_and_haze;
out vec4 pixel;

float Ramp(float from, float to, float value) {
  return clamp((value - from) / (to - from), 0.0, 1.0);
}
float Wave(float phase) { return abs(fract(phase) * 2.0 - 1.0); }

void main() {
  vec3 place = place_and_haze.xyz;
  vec4 bumps = texture(noise, place.xz / 72.0) - 0.5;
  vec4 lie = textureLod(relief, CornerUv(place.xz), 0.0);
  // Borders between ground types meander instead of following the tiles.
  vec2 tile = place.xz * 0.25 + bumps.rg * 1.1 + bumps.b * 0.2 - 0.5;
  tile = floor(tile) + smoothstep(0.1, 0.9, fract(tile)) + 0.5;
  vec4 ground = textureLod(cover, tile / tiles, 0.0);
  float depth = water_level - place.y;

  float cliff = Ramp(0.26, 0.5, lie.g + bumps.r * 0.2);
  vec3 colour = mix(ground.rgb, vec3(0.80, 0.73, 0.54),
                    0.75 * Ramp(-0.45, -0.1, depth + bumps.g * 0.3) * Ramp(0.0, 0.01, lie.g + max(depth, 0.0)));
  vec3 rock = vec3(0.52, 0.49, 0.45) + 0.07 * Wave(place.y * 0.17 + bumps.a * 2.0) - 0.03;
  colour = mix(colour, rock, cliff);
  colour *= 1.0 + bumps.b * (0.13 + 0.2 * cliff) + bumps.a * 0.12;
  colour *= (ambient + sun * lie.r) * (lie.b * 2.0);

  if (ground.a > 0.0) {
    float heat = Wave(bumps.r * 2.0 + bumps.g * 1.3 + seconds * 0.06) + bumps.b * 0.4;
    vec3 lava = mix(vec3(0.36, 0.05, 0.02), vec3(1.0, 0.33, 0.03), Ramp(0.0, 0.4, heat));
    lava.g += 0.5 * Ramp(0.6, 1.0, heat);
    colour = mix(colour + vec3(0.7, 0.16, 0.0) * ground.a, lava, Ramp(0.5, 0.75, ground.a));
  }
  if (depth > 0.0) {
    float ripple = Wave(bumps.r * 3.0 + seconds * 0.2) * Wave(bumps.g * 3.0 + bumps.b - seconds * 0.15);
    vec3 water = mix(kShallows, kDeeps, 0.55 * Ramp(1.0, 3.0, depth) + 0.45 * depth / (depth + 5.0))
                 + 0.05 * ripple * ripple;
    float foam = 0.55 * Ramp(0.2, 0.03, depth + bumps.b * 0.15);
    colour = mix(colour, mix(water, vec3(0.95), foam) * Daylight(),
                 Ramp(0.0, 0.03, depth) * (0.5 + 0.5 * Ramp(0.4, 2.8, depth)));
  }
  if (grid_spacing > 0.0) {
    vec2 cells = place.xz / grid_spacing;
    vec2 per_pixel = fwidth(cells) + 1e-6;
    vec2 line = clamp(1.0 - abs(fract(cells + 0.5) - 0.5) / per_pixel, 0.0, 1.0);
    colour *= 1.0 - 0.13 * max(line.x, line.y) * Ramp(3.0, 1.0, depth) *
                        Ramp(0.12, 0.03, max(per_pixel.x, per_pixel.y));
  }
  pixel = vec4(mix(colour, haze, place_and_haze.w), 1.0);
})";

// In tiles.
struct TerrainPatch {
  glm::vec3 origin_and_stride;
  // Of its western, eastern, southern and northern edge.
  glm::vec4 edge_strides;
};

// Walks a quadtree over the map, whose nodes are given by origin and stride.
class PatchChooser {
 public:
  PatchChooser(const Frame& frame, const TerrainMaps& maps)
      : frame_(frame),
        maps_(maps),
        tiles_(static_cast<int>(frame.moment.scene->terrain().tiles())),
        root_(static_cast<int>(std::bit_ceil<unsigned>(
            (tiles_ + kPatchCells - 1) / kPatchCells))) {}

  std::vector<TerrainPatch> Choose() const {
    std::vector<TerrainPatch> patches;
    Visit({0, 0}, root_, patches);
    // Nearest first, so that hidden ground is not shaded.
    std::ranges::sort(patches, {}, [this](const TerrainPatch& patch) {
      const glm::vec3 at = patch.origin_and_stride;
      return glm::distance(
          (glm::vec2(at) + at.z * kPatchCells / 2) * float{kTileMetres},
          glm::vec2(frame_.eye.x, frame_.eye.z));
    });
    return patches;
  }

 private:
  std::pair<glm::vec3, glm::vec3> Bounds(glm::ivec2 origin, int stride) const {
    const glm::vec2 low = origin * kTileMetres;
    const glm::vec2 high = (origin + stride * kPatchCells) * kTileMetres;
    return {{low.x, maps_.lowest(), low.y}, {high.x, maps_.highest(), high.y}};
  }

  bool Splits(glm::ivec2 origin, int stride) const {
    const auto [low, high] = Bounds(origin, stride);
    return stride > 1 && stride * kTileMetres >
                             kMostCellPixels * frame_.MetresPerPixel(glm::clamp(
                                                   frame_.eye, low, high));
  }

  int StrideAt(glm::ivec2 tile) const {
    if (std::min(tile.x, tile.y) < 0 || std::max(tile.x, tile.y) >= tiles_)
      return 1;
    int stride = root_;
    while (Splits(tile - tile % (stride * kPatchCells), stride)) stride /= 2;
    return stride;
  }

  void Visit(glm::ivec2 origin, int stride,
             std::vector<TerrainPatch>& patches) const {
    const auto [low, high] = Bounds(origin, stride);
    if (std::max(origin.x, origin.y) >= tiles_ || !frame_.SeesBox(low, high))
      return;
    const int side = stride * kPatchCells;
    if (Splits(origin, stride)) {
      for (int i = 0; i < 4; ++i)
        Visit(origin + glm::ivec2(i % 2, i / 2) * (side / 2), stride / 2,
              patches);
      return;
    }
    const auto edge = [&](int x, int z) {
      return std::max(stride, StrideAt(origin + glm::ivec2(x, z)));
    };
    patches.push_back(
        {{origin, stride},
         {edge(-1, 0), edge(side, 0), edge(0, -1), edge(0, side)}});
  }

  const Frame& frame_;
  const TerrainMaps& maps_;
  int tiles_;
  int root_;
};

}  // namespace

TerrainLayer::TerrainLayer() : program_(kTerrainVertex, kTerrainFragment) {
  constexpr int kRow = kPatchCells + 1;
  std::vector<uint16_t> indices;
  for (int cell = 0; cell < kPatchCells * kPatchCells; ++cell) {
    for (const int corner : {0, kRow, 1, 1, kRow, kRow + 1}) {
      indices.push_back(cell + cell / kPatchCells + corner);
    }
  }
  const QOpenGLVertexArrayObject::Binder binder(&layout_);
  indices_.create();
  indices_.bind();
  indices_.allocate(indices.data(),
                    static_cast<int>(indices.size() * sizeof(uint16_t)));
  patches_.create();
  patches_.setUsagePattern(QOpenGLBuffer::StreamDraw);
  patches_.bind();
  Feed({{0, 3, 0}, {1, 4, offsetof(TerrainPatch, edge_strides)}},
       sizeof(TerrainPatch), true);
}

void TerrainLayer::Draw(const Frame& frame, const TerrainMaps& maps,
                        float grid_spacing) {
  const std::vector<TerrainPatch> patches = PatchChooser(frame, maps).Choose();
  if (patches.empty()) return;
  const QOpenGLVertexArrayObject::Binder binder(&layout_);
  patches_.bind();
  patches_.allocate(patches.data(),
                    static_cast<int>(patches.size() * sizeof(TerrainPatch)));
  program_.Use(frame);
  program_.Set("grid_spacing", grid_spacing);
  Gl().glDrawElementsInstanced(GL_TRIANGLES, 6 * kPatchCells * kPatchCells,
                               GL_UNSIGNED_SHORT, nullptr,
                               static_cast<GLsizei>(patches.size()));
}

}  // namespace retake::gui
