#include <gif_lib.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "common/picture/top_down.h"
#include "common/scenario_file.h"
#include "tests/replay/walk_replay.h"
#include "tests/support/process.h"

namespace retake {
namespace {

constexpr int kClipSide = 128;

struct ShownFrame {
  Image image;
  int centiseconds = 0;
};

// What a viewer shows, one frame over the other.
std::vector<ShownFrame> WatchGif(const std::string& path) {
  const auto close = [](GifFileType* file) { DGifCloseFile(file, nullptr); };
  const std::unique_ptr<GifFileType, decltype(close)> gif(
      DGifOpenFileName(path.c_str(), nullptr), close);
  std::vector<ShownFrame> frames;
  if (gif == nullptr || DGifSlurp(gif.get()) != GIF_OK) return frames;
  Image shown = {gif->SWidth, gif->SHeight, {}};
  shown.rgb.resize(size_t{3} * shown.width * shown.height);
  for (int i = 0; i < gif->ImageCount; ++i) {
    GraphicsControlBlock control = {};
    DGifSavedExtensionToGCB(gif.get(), i, &control);
    const SavedImage& saved = gif->SavedImages[i];
    for (size_t pixel = 0; pixel < shown.rgb.size() / 3; ++pixel) {
      if (saved.RasterBits[pixel] == control.TransparentColor) continue;
      const auto [red, green, blue] =
          saved.ImageDesc.ColorMap->Colors[saved.RasterBits[pixel]];
      std::ranges::copy(std::array{red, green, blue}, &shown.rgb[3 * pixel]);
    }
    frames.push_back({shown, control.DelayTime});
  }
  return frames;
}

Image TruePicture(const Replay& replay, Tick tick, PictureCrop crop) {
  const std::unique_ptr<Game> game = rts::MakeGame();
  Playthrough run = Must(Playthrough::Start(
      *game, Must(AdmitReplay(replay, *game)), replay.inputs));
  Must(run.PlayTo(tick));
  return Must(DrawTopDown(Must(run.world().Render()), {kClipSide, crop}));
}

// Above the clock.
int WorstChannelGap(const Image& truth, const Image& frame) {
  int worst = 0;
  for (size_t i = 0; i < truth.rgb.size(); ++i) {
    worst = std::max(worst, std::abs(truth.rgb[i] - frame.rgb[i]));
  }
  return worst;
}

class ClipTest : public testing::Test {
 protected:
  Finished RunClip(const Replay& replay, std::vector<std::string> options) {
    options.insert(options.begin(),
                   {walk::FaultyTool(), "--json", "clip",
                    walk::Save(replay, folder.path() / "walk.retake"), gif,
                    "--size", std::to_string(kClipSide)});
    return Process(options).Wait();
  }

  TempDir folder;
  std::string gif = folder.path() / "walk.gif";
};

TEST_F(ClipTest, ShowsEachMomentOfTheRangeAtItsSpeed) {
  const Replay replay = walk::Record();
  const Finished run =
      RunClip(replay, {"--from", "0:01", "--to", "45", "--speed", "10", "--at",
                       "28,30", "--width", "24"});
  ASSERT_EQ(run.exit_code, 0) << run;
  EXPECT_EQ(run.err, "");
  const std::vector<ShownFrame> frames = WatchGif(gif);
  const std::vector<Tick> ticks = {10, 20, 30, 40, 45};
  ASSERT_EQ(frames.size(), ticks.size());
  for (size_t i = 0; i < ticks.size(); ++i) {
    const Image truth = TruePicture(replay, ticks[i], {28, 30, 24});
    EXPECT_LT(WorstChannelGap(truth, frames[i].image), 48) << ticks[i];
    EXPECT_GT(WorstChannelGap(truth, frames[(i + 1) % 5].image), 80);
    EXPECT_EQ(frames[i].centiseconds, i < 4 ? 10 : 150);
  }
  const auto clock = [&frames](size_t frame) {
    const std::vector<uint8_t>& rgb = frames[frame].image.rgb;
    return std::vector(rgb.end() - 3 * kClipSide * 12, rgb.end());
  };
  EXPECT_NE(clock(0), clock(1));
}

TEST_F(ClipTest, EndsWhereTheGameCrashesOrFails) {
  for (const double turn : {walk::kCrash, walk::kFail}) {
    const Finished run = RunClip(walk::Record(turn), {"--speed", "20"});
    ASSERT_EQ(run.exit_code, 0) << run;
    EXPECT_THAT(run.err, testing::HasSubstr("the game stops after tick 30"));
    EXPECT_EQ(nlohmann::json::parse(run.out)["to"], 30);
    EXPECT_EQ(WatchGif(gif).size(), 3);
  }
}

TEST_F(ClipTest, PlaysAnotherScenarioAndWarnsOfAnotherCourse) {
  const Replay replay = walk::Record();
  Replay edited = replay;
  v1::Scenario& scenario = *edited.header.mutable_scenario();
  scenario.mutable_entities()->begin()->second.set_z(36);
  const std::string file = folder.path() / "edited.json";
  Must(WriteFile(file, SerializeScenario(scenario)));
  const Finished run = RunClip(replay, {"--scenario", file, "--to", "0", "--at",
                                        "28,30", "--width", "24"});
  EXPECT_EQ(run.err, "");
  EXPECT_LT(WorstChannelGap(TruePicture(edited, 0, {28, 30, 24}),
                            WatchGif(gif).at(0).image),
            48);
  EXPECT_THAT(RunClip(edited, {"--to", "0"}).err,
              testing::HasSubstr("does not play the replay as it was"));
}

TEST_F(ClipTest, RefusesBadOptionsAndKeepsTheOldFile) {
  Must(WriteFile(gif, "old"));
  const Replay replay = walk::Record();
  const std::map<std::string, std::vector<std::string>> cases = {
      {"past its last tick, 60", {"--from", "61"}},
      {"is after --to", {"--from", "9", "--to", "8"}},
      {"--to: ", {"--to", "soon"}},
      {"--at takes a place", {"--at", "5"}},
      {"off the map", {"--at", "5,500"}},
      {"--speed is from", {"--speed", "nan"}}};
  for (const auto& [message, options] : cases) {
    const Finished run = RunClip(replay, options);
    EXPECT_EQ(run.exit_code, 2) << run;
    EXPECT_THAT(run.err, testing::HasSubstr(message));
  }
  EXPECT_EQ(Must(ReadFile(gif)), "old");
}

}  // namespace
}  // namespace retake
