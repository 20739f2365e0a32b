#include "common/picture/top_down.h"

#include <gmock/gmock.h>
#include <png.h>

#include <array>
#include <limits>
#include <random>
#include <set>

#include "common/picture/png.h"
#include "common/picture/rgb.h"
#include "tests/support/scenes.h"
#include "tests/support/status_matchers.h"

namespace retake {
namespace {

using picture::Rgb;

constexpr int kTiles = 32;
// One pixel a metre.
constexpr int kSize = kTiles * 4;

Image Draw(const v1::Scene& scene,
           const PictureOptions& options = {kSize, {}}) {
  return Must(DrawTopDown(scene, options));
}

// The pixel `x` from the left and `z` from the bottom.
Rgb PixelAt(const Image& image, int x, int z) {
  const uint8_t* pixel =
      &image.rgb[3 * ((image.height - 1 - z) * image.width + x)];
  return picture::FromBytes(pixel[0], pixel[1], pixel[2]);
}

bool IsRed(Rgb colour) { return colour.r > 2 * std::max(colour.g, colour.b); }

// Heights in metres, by the corner's column.
v1::Scene SceneWithProfile(const std::function<double(int)>& height) {
  v1::Scene scene = FlatScene(kTiles);
  for (int i = 0; i < scene.terrain().heights_size(); ++i) {
    scene.mutable_terrain()->set_heights(
        i, static_cast<int>(height(i % (kTiles + 1)) * 1000));
  }
  return scene;
}

// One object of a red player, at 32,96.
v1::Scene SceneWithObject(const std::string& model, v1::Kind kind, double width,
                          double depth, int tiles = kTiles) {
  v1::Scene scene = FlatScene(tiles);
  (*scene.mutable_overlay()->mutable_players())[1].mutable_colour()->set_r(230);
  v1::TemplateView& view = (*scene.mutable_templates())[5];
  view.set_kind(kind);
  view.mutable_look()->set_model(model);
  view.set_width(width);
  view.set_depth(depth);
  SceneObject{1, 5, 1, 32'000, 96'000, 0, 10, 10}.AppendTo(
      *scene.mutable_entities());
  return scene;
}

TEST(TopDownTest, NorthIsUpForGroundAndObjects) {
  v1::Scene scene = SceneWithObject("spearman", v1::KIND_UNIT, 2, 2);
  scene.mutable_terrain()->set_ground(28 * kTiles + 20, v1::GROUND_LAVA);
  const Image image = Draw(scene, {256, {}});
  EXPECT_TRUE(IsRed(PixelAt(image, 64, 192)));
  EXPECT_FALSE(IsRed(PixelAt(image, 64, 64)));
  EXPECT_GT(PixelAt(image, 164, 228).r, PixelAt(image, 164, 228).g + 0.1);
  EXPECT_LT(PixelAt(image, 164, 28).r, PixelAt(image, 164, 28).g);
}

TEST(TopDownTest, AFordStandsOutFromDeepWater) {
  const Image image = Draw(SceneWithProfile([](int column) {
    return column < 10 ? 0 : column < 20 ? -2.6 : -6;
  }));
  const Rgb land = PixelAt(image, 16, 64);
  const Rgb ford = PixelAt(image, 60, 64);
  const Rgb deep = PixelAt(image, 110, 64);
  EXPECT_GT(ford.b, land.b + 0.2);
  EXPECT_GT(deep.b, deep.g);
  EXPECT_GT(Brightness(ford), Brightness(deep) + 0.2);
}

TEST(TopDownTest, ARidgeIsLitAndCastsItsShadowByTheSun) {
  v1::Scene scene = SceneWithProfile(
      [](int column) { return std::max(0, 24 - 8 * std::abs(column - 16)); });
  v1::Lighting& lighting = *scene.mutable_overlay()->mutable_lighting();
  lighting.set_sun_elevation(30);
  lighting.set_sun_azimuth(270);
  const Image evening = Draw(scene);
  lighting.set_sun_azimuth(90);
  const Image morning = Draw(scene);
  const auto gain = [&](int x) {
    return Brightness(PixelAt(evening, x, 64)) /
           Brightness(PixelAt(morning, x, 64));
  };
  EXPECT_GT(gain(58), 1.4) << "the western slope";
  EXPECT_GT(gain(40), 1.3) << "level ground to its west";
  EXPECT_LT(gain(88), 0.77) << "level ground to its east";
  EXPECT_NEAR(gain(2), 1, 0.02);
}

TEST(TopDownTest, NightIsDarkerButReadable) {
  v1::Scene scene = FlatScene(kTiles);
  const float day = Brightness(PixelAt(Draw(scene), 64, 64));
  scene.mutable_overlay()->mutable_lighting()->set_sun_elevation(-20);
  const float night = Brightness(PixelAt(Draw(scene), 64, 64));
  EXPECT_LT(night, day * 0.8);
  EXPECT_GT(night, day * 0.5);
}

TEST(TopDownTest, BuildingsTurnFromNorthTowardsEast) {
  v1::Scene scene = SceneWithObject("", v1::KIND_BUILDING, 6, 40);
  scene.mutable_entities()->set_angle(0, 65536 / 8);
  const Image image = Draw(scene);
  EXPECT_TRUE(IsRed(PixelAt(image, 42, 106)));
  EXPECT_FALSE(IsRed(PixelAt(image, 22, 106)));
}

TEST(TopDownTest, EveryModelLooksDifferent) {
  std::set<std::vector<uint8_t>> seen;
  for (const char* model :
       {"",           "worker",   "spearman",    "archer",     "cavalry",
        "house",      "barracks", "town_centre", "storehouse", "farm",
        "tower",      "wall",     "tree",        "berry_bush", "stone_mine",
        "metal_mine", "boulder",  "bush",        "grass",      "flowers",
        "stones"}) {
    const v1::Scene scene = SceneWithObject(model, v1::KIND_UNIT, 6, 6);
    EXPECT_TRUE(
        seen.insert(Draw(scene, {64, PictureCrop{32, 96, 12}}).rgb).second)
        << model;
  }
}

TEST(TopDownTest, AUnitShowsOnTheLargestMap) {
  const Image image =
      Draw(SceneWithObject("spearman", v1::KIND_UNIT, 1, 1, 1024), {});
  EXPECT_TRUE(IsRed(PixelAt(image, 7, 23)));
}

TEST(TopDownTest, HealthBarsShowOnlyCloseUpAndMissilesAlways) {
  const v1::Scene whole = SceneWithObject("archer", v1::KIND_UNIT, 1, 1);
  v1::Scene hurt = whole;
  hurt.mutable_entities()->set_health(0, 4);
  const PictureOptions close = {kSize, PictureCrop{32, 96, 16}};
  EXPECT_TRUE(Draw(hurt).rgb == Draw(whole).rgb);
  EXPECT_FALSE(Draw(hurt, close).rgb == Draw(whole, close).rgb);
  v1::Projectile& missile = *hurt.mutable_overlay()->add_projectiles();
  missile.set_x(50'000);
  missile.set_z(50'000);
  EXPECT_FALSE(Draw(hurt).rgb == Draw(whole).rgb);
}

TEST(TopDownTest, RefusesWhatItCannotDraw) {
  EXPECT_THAT(DrawTopDown({}, {}), IsBadInput("tiles a side, not 0"));
  v1::Scene scene = FlatScene(2);
  const auto refuses = [&](const PictureOptions& options, const char* message) {
    EXPECT_THAT(DrawTopDown(scene, options),
                FailsWith(absl::StatusCode::kOutOfRange, message));
  };
  refuses({4097, {}}, "4096 pixels");
  refuses({64, PictureCrop{4, 4, 0}}, "m across");
  refuses({64, PictureCrop{4, 9, 8}}, "off the map");
  refuses({64, PictureCrop{std::nan(""), 4, 8}}, "off the map");
  scene.mutable_nonentities()->add_id(1);
  EXPECT_THAT(DrawTopDown(scene, {}), IsBadInput("differ in length"));
  scene.mutable_terrain()->add_heights(0);
  EXPECT_THAT(DrawTopDown(scene, {}), IsBadInput("10 heights"));
}

TEST(TopDownTest, GivesUpOnCountlessHugeObjects) {
  v1::Scene scene = SceneWithObject("", v1::KIND_BUILDING, 500, 500);
  for (uint64_t id = 2; id < 100'000; ++id) {
    SceneObject{id, 5}.AppendTo(*scene.mutable_entities());
  }
  EXPECT_THAT(
      DrawTopDown(scene, {kSize, {}}),
      FailsWith(absl::StatusCode::kOutOfRange, "too many large objects"));
}

TEST(TopDownTest, DrawsAnyNumbers) {
  using Limits = std::numeric_limits<double>;
  constexpr std::array kNumbers = {0.0,
                                   -1.0,
                                   3.0,
                                   1e-300,
                                   1e300,
                                   Limits::infinity(),
                                   -Limits::infinity(),
                                   Limits::quiet_NaN()};
  constexpr std::array kModels = {"tree",       "wall",  "cavalry",
                                  "metal_mine", "house", "?"};
  std::mt19937 random(1);
  const auto wild = [&] { return kNumbers[random() % kNumbers.size()]; };
  const auto word = [&] {
    return static_cast<uint32_t>(random() >> random() % 32);
  };
  for (int round = 0; round < 200; ++round) {
    v1::Scene scene = SceneWithObject(kModels[round % kModels.size()],
                                      static_cast<v1::Kind>(round % 7), wild(),
                                      wild(), 1 + round % 3);
    (*scene.mutable_templates())[5].set_radius(wild());
    v1::Terrain& terrain = *scene.mutable_terrain();
    terrain.set_water_level(wild());
    for (int& height : *terrain.mutable_heights())
      height = static_cast<int>(word());
    for (int& ground : *terrain.mutable_ground())
      ground = static_cast<int>(word());
    scene.mutable_overlay()->mutable_lighting()->set_sun_azimuth(wild());
    scene.mutable_overlay()->mutable_lighting()->set_sun_elevation(wild());
    scene.mutable_overlay()->add_projectiles()->set_progress(word());
    for (uint32_t key = 4; key <= 5; ++key) {
      SceneObject{word(), key,    word(), static_cast<int>(word()),
                  0,      word(), word(), word()}
          .AppendTo(*scene.mutable_entities());
    }
    EXPECT_EQ(Draw(scene, {64, {}}).rgb.size(), 64 * 64 * 3);
  }
}

TEST(PngTest, DecodesToTheSamePixels) {
  const Image image = Draw(SceneWithObject("tree", v1::KIND_FEATURE, 9, 9));
  const std::string file = Must(EncodePng(image));
  png_image png = {};
  png.version = PNG_IMAGE_VERSION;
  ASSERT_TRUE(png_image_begin_read_from_memory(&png, file.data(), file.size()));
  std::vector<uint8_t> pixels(PNG_IMAGE_SIZE(png));
  ASSERT_TRUE(png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr));
  EXPECT_EQ(png.width, kSize);
  EXPECT_TRUE(pixels == image.rgb);
  EXPECT_THAT(EncodePng({2, 2, {0}}), IsBadInput("2 by 2"));
}

}  // namespace
}  // namespace retake
