#include <cmath>
#include <filesystem>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "common/exit_code.h"
#include "common/files.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/replay/clip/clip.h"
#include "sim_server/replay/commands/commands.h"
#include "sim_server/replay/expect/edited_scenario.h"
#include "sim_server/replay/json_line.h"

namespace retake {
namespace {

constexpr int kLeastClipPixels = 128;
constexpr int kMostClipPixels = 2048;
constexpr double kLeastClipSpeed = 0.125;
constexpr double kMostClipSpeed = 100'000;

struct ClipArguments {
  ClipRequest request;
  std::string output;
  std::optional<std::string> at;
  double width = 96;
  std::optional<std::string> scenario;
  ChildOptions child;
};

absl::StatusOr<PictureCrop> ClipCrop(const std::string& at, double width) {
  const std::vector<std::string> parts = absl::StrSplit(at, ',');
  PictureCrop crop = {.width = width};
  if (parts.size() != 2 || !absl::SimpleAtod(parts[0], &crop.centre_x) ||
      !absl::SimpleAtod(parts[1], &crop.centre_z)) {
    return BadInput("--at takes a place in metres, such as 120,80, not {}",
                    Quoted(at));
  }
  return crop;
}

absl::Status CheckClipArguments(const ClipArguments& given) {
  const double speed = given.request.speed.value_or(1);
  if (std::isnan(speed) || speed < kLeastClipSpeed || speed > kMostClipSpeed) {
    return BadInput("--speed is from {} to {}, not {}", kLeastClipSpeed,
                    kMostClipSpeed, speed);
  }
  // This also keeps a slip from overwriting a replay or a scenario.
  if (!absl::EndsWithIgnoreCase(given.output, ".gif")) {
    return BadInput("a clip is a GIF, so its name ends in .gif, unlike {}",
                    Quoted(given.output));
  }
  return absl::OkStatus();
}

std::vector<std::string> ClipWarnings(const Clip& clip) {
  std::vector<std::string> warnings;
  if (!clip.mishap.empty()) warnings.push_back(clip.mishap);
  if (clip.facts.cut_short) warnings.emplace_back("the replay is cut short");
  if (clip.facts.departs) {
    warnings.emplace_back(
        "this build does not play the replay as it was recorded; 'verify' "
        "says from when");
  }
  return warnings;
}

void PrintClip(const Clip& clip, const std::string& file, bool json) {
  const Clip::Facts& facts = clip.facts;
  const std::vector<std::string> warnings = ClipWarnings(clip);
  for (const std::string& warning : warnings) {
    std::cerr << "retake-replay: warning: " << Printable(warning) << '\n';
  }
  if (json) {
    std::cout << JsonLine({{"file", file},
                           {"from", facts.from},
                           {"to", facts.to},
                           {"speed", facts.speed},
                           {"frames", facts.frames},
                           {"bytes", clip.gif.size()},
                           {"warnings", warnings}});
    return;
  }
  std::cout << fmt::format(
      "Wrote {}: {} to {} at speed {:g}, {}, {} KiB\n", Printable(file),
      ClockTime(facts.from, facts.tick_ms), ClockTime(facts.to, facts.tick_ms),
      facts.speed, Counted(facts.frames, "frame", "frames"),
      (clip.gif.size() + 1023) / 1024);
}

absl::StatusOr<int> RunClip(const ClipArguments& given,
                            const ToolContext& tool) {
  RETURN_IF_ERROR(CheckClipArguments(given));
  ClipRequest request = given.request;
  if (given.at) {
    ASSIGN_OR_RETURN(request.picture.crop, ClipCrop(*given.at, given.width));
  }
  v1::Scenario scenario;
  if (given.scenario) {
    ASSIGN_OR_RETURN(scenario, ReadScenarioFile(*given.scenario));
    request.scenario = &scenario;
  }
  const absl::StatusOr<Clip> clip =
      MakeClip(request, tool.make_game, given.child);
  RETURN_IF_ERROR(At(request.replay.string(), clip.status()));
  RETURN_IF_ERROR(WriteFile(given.output, clip->gif));
  PrintClip(*clip, given.output, tool.json);
  return kExitDone;
}

}  // namespace

void AddClipCommand(CommandTable& table) {
  const auto given = std::make_shared<ClipArguments>();
  ClipRequest& request = given->request;
  CLI::App& clip = table.Add(
      "clip", "Make an animated GIF of a time range, to attach to a ticket",
      [given](const ToolContext& tool) { return RunClip(*given, tool); });
  clip.add_option("replay", request.replay, "The replay")
      ->type_name("FILE")
      ->required();
  clip.add_option("output", given->output, "The GIF to write")
      ->type_name("FILE")
      ->required();
  clip.add_option("--from", request.from, "Where to start; by default, 0:00")
      ->type_name("TIME");
  clip.add_option("--to", request.to, "Where to stop; by default, the end")
      ->type_name("TIME");
  CLI::Option* at =
      clip.add_option("--at", given->at,
                      "The middle of the view; by default, the whole map shows")
          ->type_name("X,Z");
  clip.add_option(
          "--width", given->width,
          fmt::format("Metres across the view; by default, {}", given->width))
      ->type_name("M")
      ->needs(at);
  clip.add_option(
          "--size", request.picture.size,
          fmt::format("Pixels across; by default, {}", request.picture.size))
      ->type_name("PX")
      ->check(CLI::Range(kLeastClipPixels, kMostClipPixels).description(""));
  clip.add_option("--speed", request.speed,
                  "Game seconds a second; by default, enough to fit in 15 s")
      ->type_name("N");
  clip.add_option("--scenario", given->scenario,
                  "A scenario to play in place of the replay's own")
      ->type_name("FILE");
  AddChildOptions(clip, given->child);
  clip.remove_option(clip.get_option("--jobs"));
}

}  // namespace retake
