#include "common/picture/terrain_painter.h"

#include <array>

#include "common/picture/noise.h"
#include "common/picture/relief.h"
#include "common/units.h"

namespace retake::picture {
namespace {

// A ground type wanders between two colours, and is speckled by its grain.
struct Cover {
  Rgb deep;
  Rgb pale;
  float grain;
};

constexpr std::array<Cover, v1::GROUND_LAVA + 1> kCovers = {{
    {FromHex(0x68914a), FromHex(0x8fa95a), 0.05F},  // grass
    {FromHex(0x917e58), FromHex(0xa8976c), 0.06F},  // dirt
    {FromHex(0xd6bf8a), FromHex(0xe6d4a4), 0.03F},  // sand
    {FromHex(0x86817a), FromHex(0xa59f94), 0.10F},  // rock
    {FromHex(0xc6d0da), FromHex(0xdde2e6), 0.02F},  // snow
    {FromHex(0x4f7439), FromHex(0x6a8343), 0.08F},  // forest
    {FromHex(0xb5a67e), FromHex(0xc6b994), 0.05F},  // road
    {FromHex(0x6e6144), FromHex(0x85754f), 0.05F},  // mud
    {FromHex(0x2e2422), FromHex(0x40302a), 0.10F},  // the crust around lava
}};

constexpr Rgb kOffMap = FromHex(0x1b1e24);
// The built-in game's units wade through water up to this depth, in metres.
constexpr float kFordDepth = 2;

// The noise at one place, from broad to fine, each in [-1, 1].
struct Texture {
  float patches;
  float clumps;
  float grain;
};

using CoverShares = std::array<float, kCovers.size()>;

class TerrainShader {
 public:
  TerrainShader(const v1::Terrain& terrain, const Daylight& sky,
                float pixels_per_metre)
      : terrain_(terrain),
        sky_(sky),
        pixel_(1 / pixels_per_metre),
        grain_frequency_(std::min(pixels_per_metre * 0.6F, 3.0F)),
        clump_frequency_(std::min(pixels_per_metre * 0.3F, 0.36F)) {}

  Rgb ColourAt(Vec place, const ReliefSample& relief) const {
    const Texture texture = {
        0.62F * noise_.At(place * 0.021F) + 0.38F * noise_.At(place * 0.083F),
        noise_.At(place * clump_frequency_),
        noise_.At(place * grain_frequency_)};
    const CoverShares shares = SharesAt(place, texture);
    const float steepness = Length(relief.gradient());
    // Roughly how far inland this is, in metres; negative in the water.
    const float inland =
        relief[ReliefSample::kHeight] / std::max(steepness, 0.01F);
    const float sunlit =
        1 - Ramp(-1.0F, 1.4F, relief[ReliefSample::kShadowDepth]) * 0.85F;

    Rgb colour = Surface(shares, texture, relief, steepness);
    colour = Mix(colour, FromHex(0xcdbb8a),
                 0.7F * Ramp(3.2F + texture.clumps, 0.4F, inland) *
                     Ramp(0.9F, 0.3F, steepness));
    if (inland >= 0) colour = colour * LightOnLand(relief, texture, sunlit);
    if (inland < 0) colour = colour * sky_.On(relief.gradient() * 0.4F);
    if (relief[ReliefSample::kHeat] > 0.002F) {
      colour =
          WithLava(colour, place, shares[v1::GROUND_LAVA], relief, texture);
    }
    if (inland >= 0) return colour;
    return UnderWater(colour, place, relief, -inland, sunlit, texture);
  }

 private:
  // Blends the nine nearest tiles, looked up a little astray so that borders
  // meander instead of following the grid.
  CoverShares SharesAt(Vec place, const Texture& texture) const {
    const Vec astray =
        Vec{texture.clumps, noise_.At(Vec{place.y, -place.x} * 0.27F)} * 1.1F;
    const Vec tile = (place + astray) * (1.0F / kTileMetres) + Vec{1, 1};
    const auto weights = [](float along) {
      const float t = along - static_cast<float>(static_cast<int>(along));
      return std::array{(1 - t) * (1 - t) / 2, 0.5F + t * (1 - t), t * t / 2};
    };
    const std::array across = weights(tile.x);
    const std::array up = weights(tile.y);
    const int tiles = static_cast<int>(terrain_.tiles());
    const int* ground = terrain_.ground().data();
    CoverShares shares = {};
    for (int j = 0; j < 3; ++j) {
      const int row =
          std::clamp(static_cast<int>(tile.y) + j - 2, 0, tiles - 1);
      for (int i = 0; i < 3; ++i) {
        const int column =
            std::clamp(static_cast<int>(tile.x) + i - 2, 0, tiles - 1);
        const auto cover = static_cast<size_t>(ground[row * tiles + column]);
        shares[cover < shares.size() ? cover : 0] += across[i] * up[j];
      }
    }
    return shares;
  }

  static Rgb CoverColour(const Cover& cover, const Texture& texture) {
    const float paleness =
        Saturate(0.5F + 0.62F * texture.patches + 0.13F * texture.clumps);
    return Mix(cover.deep, cover.pale, paleness) *
           (1 + cover.grain * texture.grain);
  }

  static Rgb Surface(const CoverShares& shares, const Texture& texture,
                     const ReliefSample& relief, float steepness) {
    Rgb sum;
    float total = 0;
    for (size_t i = 0; i < shares.size(); ++i) {
      if (shares[i] == 0) continue;
      // Favouring the larger shares keeps a narrow road from washing out.
      const float weight = shares[i] * (shares[i] + 0.25F);
      sum = sum + CoverColour(kCovers[i], texture) * weight;
      total += weight;
    }
    const Rgb colour = sum * (1 / total);
    const float bare = Ramp(0.62F, 1.0F, steepness + 0.1F * texture.clumps);
    if (bare == 0) return colour;
    // Strata follow the contours.
    const float strata =
        std::sin(relief[ReliefSample::kHeight] * 1.1F + 2 * texture.clumps);
    const Rgb rock = CoverColour(kCovers[v1::GROUND_ROCK], texture) *
                     Rgb{1, 0.96F, 0.91F} * (0.94F + 0.05F * strata);
    return Mix(colour, rock, bare * 0.88F);
  }

  Rgb LightOnLand(const ReliefSample& relief, const Texture& texture,
                  float sunlit) const {
    // Gentle slopes are exaggerated, as on a printed map, and steep ones rough.
    const Vec gradient = relief.gradient();
    const float emphasis = (1 + 0.9F / (1 + 3 * Dot(gradient, gradient))) *
                           (1 + 0.14F * texture.clumps);
    const float prominence = relief[ReliefSample::kProminence];
    const float openness = 0.97F + 0.09F * relief[ReliefSample::kAltitude] +
                           0.14F * prominence / (4 + std::abs(prominence));
    return sky_.On(gradient * emphasis, sunlit) * openness;
  }

  // Lava gives its own light, so it is added after the sun's.
  Rgb WithLava(Rgb land, Vec place, float share, const ReliefSample& relief,
               const Texture& texture) const {
    const float heat = relief[ReliefSample::kHeat];
    const Rgb glowing =
        land * (1 - 0.8F * Ramp(0, 0.5F, heat)) +
        FromHex(0xe8480c) * (0.62F * Ramp(-0.05F, 0.6F, heat) - 0.01F);
    const float veins =
        1 - std::abs(noise_.At(place * 0.17F) + 0.35F * texture.clumps);
    const float glow =
        Saturate(veins * (0.62F + 0.38F * heat)) + 0.05F * texture.grain;
    const Rgb molten =
        Mix(Mix(FromHex(0x8c1a08), FromHex(0xf2560e), Ramp(0.2F, 0.7F, glow)),
            FromHex(0xffd24a), Ramp(0.72F, 1.05F, glow));
    return Mix(glowing, molten, Ramp(0.34F, 0.5F, share));
  }

  Rgb UnderWater(Rgb bed, Vec place, const ReliefSample& relief, float offshore,
                 float sunlit, const Texture& texture) const {
    const float depth = -relief[ReliefSample::kHeight];
    const Rgb light = sky_.On({}, 0.5F + 0.5F * sunlit);
    const Rgb shallow = Mix(bed, FromHex(0x66c4cc) * light,
                            0.45F + 0.4F * Saturate(depth / kFordDepth));
    const Rgb deep =
        Mix(FromHex(0x3288b4), FromHex(0x1b4a7e),
            Saturate(1 - 5 / (5 + depth - std::min(depth, kFordDepth)))) *
        light;
    // A clear step where wading ends shows where an army can cross.
    const float step = 0.1F + 0.6F * Length(relief.gradient()) * pixel_;
    Rgb water = Mix(shallow, Mix(deep, bed, 0.12F / (1 + depth * 0.3F)),
                    Ramp(kFordDepth - step, kFordDepth + 3 * step, depth));

    const float ripple =
        noise_.At(Vec{place.x * 0.3F, place.y + texture.clumps} *
                  std::min(grain_frequency_, 0.9F));
    water = water * (1 + 0.025F * ripple + 0.03F * texture.patches);
    const float foam_width = std::max(0.9F + 0.4F * texture.clumps, 2 * pixel_);
    water = Mix(water, FromHex(0xeef8f4) * light,
                0.6F * Ramp(foam_width, 0, offshore));
    return Mix(bed, water, Saturate(offshore / pixel_));
  }

  const v1::Terrain& terrain_;
  const Daylight& sky_;
  const Noise noise_;
  // Width of a pixel, in metres.
  const float pixel_;
  // Cycles a metre, never finer than the pixels can show.
  const float grain_frequency_;
  const float clump_frequency_;
};

}  // namespace

void PaintTerrain(const v1::Terrain& terrain, const Daylight& sky,
                  const Viewport& viewport, Canvas& canvas) {
  const auto width = static_cast<float>(terrain.tiles() * kTileMetres);
  const TerrainShader shader(terrain, sky, viewport.pixels_per_metre);
  Relief relief(terrain, sky);
  for (int row = 0; row < canvas.size(); ++row) {
    relief.MoveToLine(Bounded(viewport.CentreOfPixel(0, row).y, 0, width));
    for (int column = 0; column < canvas.size(); ++column) {
      const Vec place = viewport.CentreOfPixel(column, row);
      const bool on_map = std::min(place.x, place.y) >= 0 &&
                          std::max(place.x, place.y) <= width;
      canvas.Blend(
          column, row,
          on_map ? shader.ColourAt(place, relief.At(place.x)) : kOffMap, 1);
    }
  }
}

}  // namespace retake::picture
