#include "editor_client/gui/render/terrain_maps.h"

#include <algorithm>
#include <array>
#include <vector>

#include "common/picture/rgb.h"
#include "common/spans.h"
#include "common/units.h"
#include "editor_client/gui/render/program.h"

namespace retake::gui {
namespace {

using picture::Ramp;
using Texel = std::array<uint8_t, 4>;

// Each ground type wanders between two colours.
constexpr std::array<std::array<uint32_t, 2>, v1::GROUND_LAVA + 1>
    kGroundColours = {{
        {0x5f9143, 0x8cad54},  // grass
        {0x8f744c, 0xa88f62},  // dirt
        {0xd6bd84, 0xe6d3a0},  // sand
        {0x827d77, 0xa09a90},  // rock
        {0xd5dee8, 0xeef2f6},  // snow
        {0x436c35, 0x5e7e3e},  // forest
        {0xb8a67c, 0xc9ba93},  // road
        {0x67583d, 0x80704b},  // mud
        {0x2a1e1c, 0x3c2a24},  // the crust around lava
    }};
// How far towards the sun a hill is looked for, in tiles.
constexpr std::array kShadowSteps = {1, 2, 3, 5, 8, 12};
constexpr int kNoiseSide = 256;

Texel TexelOf(float r, float g, float b, float a) {
  const auto byte = [](float share) {
    return static_cast<uint8_t>(picture::Saturate(share) * 255);
  };
  return {byte(r), byte(g), byte(b), byte(a)};
}

// In [0, 1], with `cells` bumps along each side of the texture.
float RepeatingNoise(int x, int y, int cells, uint64_t seed) {
  const glm::vec2 place = glm::vec2(x, y) * static_cast<float>(cells) /
                          static_cast<float>(kNoiseSide);
  const glm::ivec2 cell = place;
  const glm::vec2 t = glm::smoothstep(0.0F, 1.0F, glm::fract(place));
  const auto at = [&](int right, int up) {
    return picture::Chance(
        seed, (cell.y + up) % cells * cells + (cell.x + right) % cells);
  };
  return glm::mix(glm::mix(at(0, 0), at(1, 0), t.x),
                  glm::mix(at(0, 1), at(1, 1), t.x), t.y);
}

const std::vector<Texel>& NoiseTexels() {
  static const std::vector<Texel> texels = [] {
    std::vector<Texel> made;
    for (int y = 0; y < kNoiseSide; ++y) {
      for (int x = 0; x < kNoiseSide; ++x) {
        const auto band = [&](int broad, int fine, uint64_t seed) {
          return 0.68F * RepeatingNoise(x, y, broad, seed) +
                 0.32F * RepeatingNoise(x, y, fine, seed + 9);
        };
        made.push_back(TexelOf(band(19, 53, 1), band(23, 47, 2),
                               band(97, 256, 3), band(7, 31, 4)));
      }
    }
    return made;
  }();
  return texels;
}

void Allocate(QOpenGLTexture& texture, QOpenGLTexture::TextureFormat format,
              int side, int levels = 1) {
  texture.destroy();
  texture.setFormat(format);
  texture.setSize(side, side);
  texture.setMipLevels(levels);
  texture.allocateStorage();
  texture.setMinMagFilters(
      levels > 1 ? QOpenGLTexture::LinearMipMapNearest : QOpenGLTexture::Linear,
      QOpenGLTexture::Linear);
  texture.setWrapMode(levels > 1 ? QOpenGLTexture::Repeat
                                 : QOpenGLTexture::ClampToEdge);
}

void Upload(QOpenGLTexture& texture, QRect part, const void* texels) {
  const bool floats = texture.format() == QOpenGLTexture::R32F;
  texture.bind();
  Gl().glTexSubImage2D(GL_TEXTURE_2D, 0, part.x(), part.y(), part.width(),
                       part.height(), floats ? GL_RED : GL_RGBA,
                       floats ? GL_FLOAT : GL_UNSIGNED_BYTE, texels);
}

// The smallest rectangle that holds all cells in which two squares differ.
QRect Difference(std::span<const int32_t> old, std::span<const int32_t> now,
                 int side) {
  QRect differing;
  for (int row = 0; row < side; ++row) {
    const auto was = old.subspan(row * side, side);
    const auto is = now.subspan(row * side, side);
    if (std::equal(was.begin(), was.end(), is.begin())) continue;
    for (int column = 0; column < side; ++column) {
      if (was[column] != is[column]) differing |= QRect(column, row, 1, 1);
    }
  }
  return differing;
}

}  // namespace

TerrainMaps::TerrainMaps() {
  Allocate(noise_, QOpenGLTexture::RGBA8_UNorm, kNoiseSide, 9);
  Upload(noise_, {0, 0, kNoiseSide, kNoiseSide}, NoiseTexels().data());
  noise_.generateMipMaps();
}

void TerrainMaps::Bind(const Frame& frame) {
  if (frame.moment.terrain_version != version_ ||
      frame.light.towards_sun != towards_sun_)
    Update(frame);
  noise_.bind(kNoiseUnit);
  relief_.bind(kReliefUnit);
  cover_.bind(kCoverUnit);
  heights_.bind(kHeightsUnit);
}

void TerrainMaps::Update(const Frame& frame) {
  const v1::Terrain& terrain = frame.moment.scene->terrain();
  const auto side = static_cast<int>(terrain.tiles());
  QRect tiles(0, 0, side, side);
  QRect corners(0, 0, side + 1, side + 1);
  if (scene_ == nullptr || scene_->terrain().tiles() != terrain.tiles()) {
    Allocate(heights_, QOpenGLTexture::R32F, side + 1);
    Allocate(relief_, QOpenGLTexture::RGBA8_UNorm, side + 1);
    Allocate(cover_, QOpenGLTexture::RGBA8_UNorm, side);
  } else {
    const v1::Terrain& old = scene_->terrain();
    tiles = Difference(SpanOf(old.ground()), SpanOf(terrain.ground()), side);
    if (frame.light.towards_sun == towards_sun_) {
      const QRect moved = Difference(SpanOf(old.heights()),
                                     SpanOf(terrain.heights()), side + 1);
      const int reach = kShadowSteps.back();
      corners &= moved.isEmpty() ? moved
                                 : moved.adjusted(-reach, -reach, reach, reach);
    }
  }
  scene_ = frame.moment.scene;
  version_ = frame.moment.terrain_version;
  towards_sun_ = frame.light.towards_sun;
  if (!tiles.isEmpty()) BakeCover(terrain, tiles);
  if (corners.isEmpty()) return;
  BakeRelief(terrain, corners);
  const auto [lowest, highest] = std::ranges::minmax(SpanOf(terrain.heights()));
  lowest_ = lowest / 1000.0F;
  highest_ = highest / 1000.0F;
}

void TerrainMaps::BakeCover(const v1::Terrain& terrain, QRect tiles) {
  std::vector<Texel> texels;
  texels.reserve(tiles.width() * tiles.height());
  for (int row = tiles.top(); row <= tiles.bottom(); ++row) {
    for (int column = tiles.left(); column <= tiles.right(); ++column) {
      const auto ground =
          static_cast<size_t>(terrain.ground(row * terrain.tiles() + column));
      const auto [deep, pale] =
          kGroundColours[ground < kGroundColours.size() ? ground : 0];
      const float patch =
          pattern_.At(picture::Vec{column * 0.09F, row * 0.09F});
      const picture::Rgb colour = Mix(
          picture::FromHex(deep), picture::FromHex(pale), 0.5F + 0.5F * patch);
      texels.push_back(TexelOf(colour.r, colour.g, colour.b,
                               ground == v1::GROUND_LAVA ? 1 : 0));
    }
  }
  Upload(cover_, tiles, texels.data());
}

void TerrainMaps::BakeRelief(const v1::Terrain& terrain, QRect corners) {
  const auto last = static_cast<int>(terrain.tiles());
  const auto height = [last, cells = terrain.heights().data()](int column,
                                                               int row) {
    return 0.001F * cells[std::clamp(row, 0, last) * (last + 1) +
                          std::clamp(column, 0, last)];
  };
  const glm::vec2 level = {towards_sun_.x, towards_sun_.z};
  struct Probe {
    glm::ivec2 offset;
    float per_metre;
  };
  std::vector<Probe> probes;
  for (const int step : kShadowSteps) {
    const glm::vec2 offset =
        glm::round(glm::normalize(level) * static_cast<float>(step));
    probes.push_back({offset, 1 / (glm::length(offset) * kTileMetres)});
  }
  const float sun_slope = towards_sun_.y / glm::length(level);

  std::vector<float> metres;
  std::vector<Texel> texels;
  for (int z = corners.top(); z <= corners.bottom(); ++z) {
    for (int x = corners.left(); x <= corners.right(); ++x) {
      const float here = height(x, z);
      const glm::vec3 normal = glm::normalize(
          glm::vec3(height(x - 1, z) - height(x + 1, z), 2 * kTileMetres,
                    height(x, z - 1) - height(x, z + 1)));
      float skyline = 0;
      for (const auto& [offset, per_metre] : probes) {
        skyline = std::max(
            skyline, (height(x + offset.x, z + offset.y) - here) * per_metre);
      }
      const float sunlit = Ramp(1.25F, 0.75F, skyline / sun_slope);
      const float around = (height(x - 3, z) + height(x + 3, z) +
                            height(x, z - 3) + height(x, z + 3)) /
                           4;
      // Full strength on slopes that face the sun would make them garish.
      const float facing = glm::dot(normal, towards_sun_);
      const float direct = std::min(facing, (facing + towards_sun_.y) / 2);
      metres.push_back(here);
      texels.push_back(TexelOf(
          direct * sunlit, 2 * (1 - normal.y),
          0.5F + std::clamp((here - around) * 0.05F, -0.11F, 0.04F), sunlit));
    }
  }
  Upload(heights_, corners, metres.data());
  Upload(relief_, corners, texels.data());
}

}  // namespace retake::gui
