#include "sim_server/replay/clip/clip.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "common/status.h"
#include "sim_server/replay/clip/clock_strip.h"
#include "sim_server/replay/clip/gif_writer.h"
#include "sim_server/replay/clip/screening.h"

namespace retake {
namespace {

constexpr double kClipFrameMs = 100;
constexpr double kUsualClipMs = 15'000;
constexpr uint32_t kMostClipFrames = 1201;
constexpr int kLastFrameCentiseconds = 150;
// Browsers slow down a frame that is any shorter.
constexpr int kLeastFrameCentiseconds = 2;

absl::StatusOr<Tick> ClipTime(std::string_view option,
                              const std::optional<std::string>& text,
                              Tick otherwise, uint32_t tick_ms) {
  if (!text) return otherwise;
  const absl::StatusOr<Tick> tick = ParseTime(*text, tick_ms);
  return tick.ok() ? tick : At(option, tick.status());
}

Tick TicksPerFrame(const Clip::Facts& facts) {
  return std::max(1L, std::lround(facts.speed * kClipFrameMs / facts.tick_ms));
}

// `last` is the last tick that can be played.
absl::StatusOr<Clip::Facts> PlanClip(const ClipRequest& request, Tick last,
                                     uint32_t tick_ms) {
  Clip::Facts facts = {.tick_ms = tick_ms};
  ASSIGN_OR_RETURN(facts.from, ClipTime("--from", request.from, 0, tick_ms));
  ASSIGN_OR_RETURN(facts.to, ClipTime("--to", request.to, last, tick_ms));
  if (facts.from > last) {
    return BadInput("--from {} is past its last tick, {} ({})", *request.from,
                    last, ClockTime(last, tick_ms));
  }
  if (facts.from > facts.to) {
    return BadInput("--from {} is after --to {}", *request.from, *request.to);
  }
  facts.to = std::min(facts.to, last);
  const Tick span = facts.to - facts.from;
  facts.speed = request.speed.value_or(
      std::max(1.0, std::ceil(span / kUsualClipMs * tick_ms)));
  const Tick step = TicksPerFrame(facts);
  facts.frames = (span + step - 1) / step + 1;
  if (facts.frames > kMostClipFrames) {
    return BadInput(
        "that would take {} frames, and the most is {}; raise --speed, or "
        "narrow --from and --to",
        facts.frames, kMostClipFrames);
  }
  return facts;
}

// Always with tenths, so that the clock does not jump about.
std::string SteadyClock(Tick tick, uint32_t tick_ms) {
  const std::string time = ClockTime(tick, tick_ms);
  return time.find('.') == std::string::npos ? time + ".0" : time;
}

absl::StatusOr<Image> DrawClipFrame(const World& world,
                                    const PictureOptions& options,
                                    const Clip::Facts& facts) {
  ASSIGN_OR_RETURN(const v1::Scene scene, world.Render());
  ASSIGN_OR_RETURN(Image frame, DrawTopDown(scene, options));
  const double done = world.tick() - facts.from;
  AddClockStrip(
      {.time = SteadyClock(world.tick(), facts.tick_ms),
       .remark = facts.speed == 1 ? "" : fmt::format("x{:g}", facts.speed),
       .progress = facts.to > facts.from ? done / (facts.to - facts.from) : 1},
      frame);
  return frame;
}

absl::StatusOr<std::string> FilmClip(Screening& screening,
                                     const PictureOptions& options,
                                     const Clip::Facts& facts) {
  // A bad view is refused now, not after the long way to the first frame.
  ASSIGN_OR_RETURN(const v1::Scene opening, screening.run().world().Render());
  RETURN_IF_ERROR(
      DrawTopDown(opening, {kMinPictureSize, options.crop}).status());

  const Tick step = TicksPerFrame(facts);
  const int centiseconds =
      std::max<int>(kLeastFrameCentiseconds,
                    std::lround(step / facts.speed * facts.tick_ms / 10));
  GifWriter writer;
  for (uint32_t i = 0; i < facts.frames; ++i) {
    const Tick tick = std::min(facts.from + i * step, facts.to);
    RETURN_IF_ERROR(screening.PlayTo(tick));
    ASSIGN_OR_RETURN(const Image frame,
                     DrawClipFrame(screening.run().world(), options, facts));
    RETURN_IF_ERROR(writer.Add(
        frame, tick == facts.to ? kLastFrameCentiseconds : centiseconds));
  }
  return writer.Finish();
}

// Gives the bytes of the facts, and then the GIF.
absl::StatusOr<std::string> ClipInChild(const ClipRequest& request,
                                        std::optional<Tick> stop,
                                        const GameMaker& make_game,
                                        const TickReporter& reporter) {
  ASSIGN_OR_RETURN(const Replay replay, ReadReplayFile(request.replay));
  ASSIGN_OR_RETURN(
      Screening screening,
      Screening::Start(replay, request.scenario, make_game, reporter));
  ASSIGN_OR_RETURN(
      Clip::Facts facts,
      PlanClip(request, stop.value_or(replay.end_tick()), screening.tick_ms()));
  ASSIGN_OR_RETURN(const std::string gif,
                   FilmClip(screening, request.picture, facts));
  ASSIGN_OR_RETURN(const uint64_t hash, screening.run().world().Hash());
  facts.cut_short = replay.cut_short;
  facts.departs =
      request.scenario == nullptr && hash != replay.hashes[facts.to];
  return std::string(reinterpret_cast<const char*>(&facts), sizeof facts) + gif;
}

}  // namespace

absl::StatusOr<Clip> MakeClip(const ClipRequest& request,
                              const GameMaker& make_game,
                              const ChildOptions& options) {
  const auto attempt = [&](std::optional<Tick> stop) {
    return RunInChild(options, [&](const TickReporter& reporter) {
      return ClipInChild(request, stop, make_game, reporter);
    });
  };
  Clip clip;
  ASSIGN_OR_RETURN(ChildResult result, attempt(std::nullopt));
  if (const std::optional<Tick> stop = LastWholeTick(result)) {
    clip.mishap = fmt::format("the game stops after tick {}: {}", *stop,
                              MessageOf(result.output.status()));
    ASSIGN_OR_RETURN(result, attempt(stop));
    if (!result.output.ok()) return Internal("{}", clip.mishap);
  }
  if (result.ending != ChildResult::Ending::kReturned) {
    return Internal("{}", MessageOf(result.output.status()));
  }
  RETURN_IF_ERROR(result.output.status());
  std::memcpy(&clip.facts, result.output->data(), sizeof clip.facts);
  clip.gif = result.output->substr(sizeof clip.facts);
  return clip;
}

}  // namespace retake
