#include <string>

#include "common/json/writer.h"
#include "common/picture/top_down.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/commands/building_blocks.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/pictures.h"

namespace retake::cli {
namespace {

// How much of the map --at shows without --width, in metres.
constexpr double kCloseUpWidth = 128;

absl::StatusOr<PictureOptions> ReadPictureOptions(const Arguments& arguments) {
  if (arguments.Has("--follow") &&
      (arguments.Has("--at") || arguments.Has("--width")))
    return BadInput("--follow chooses the view; leave out --at and --width");
  PictureOptions options;
  if (arguments.Has("--size")) {
    ASSIGN_OR_RETURN(const int64_t size, arguments.Count("--size"));
    if (size < kMinPictureSize || size > kMaxPictureSize) {
      return BadInput("--size must be from {} to {} pixels", kMinPictureSize,
                      kMaxPictureSize);
    }
    options.size = static_cast<int>(size);
  }
  if (arguments.Has("--at")) {
    ASSIGN_OR_RETURN(const v1::Place at, arguments.Place("--at"));
    options.crop = {at.x(), at.z(), kCloseUpWidth};
  }
  if (arguments.Has("--width")) {
    if (!options.crop.has_value())
      return BadInput("--width needs --at X,Z, the centre of the view");
    ASSIGN_OR_RETURN(options.crop->width, arguments.Number("--width"));
  }
  return options;
}

Result DrawPicture(const Arguments& arguments, Context& context) {
  const std::string path = arguments.Text("FILE");
  RETURN_IF_ERROR(CheckEnding(path, ".png"));
  ASSIGN_OR_RETURN(PictureOptions options, ReadPictureOptions(arguments));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::Snapshot snapshot, server.GetSnapshot());
  if (arguments.Has("--follow")) {
    RETURN_IF_ERROR(FollowCamera(snapshot, options));
  }
  RETURN_IF_ERROR(WritePicture(snapshot.scene(), options, path));

  const v1::SessionStatus& status = snapshot.status();
  const std::string subject =
      status.mode() == v1::MODE_DESIGN
          ? "the scenario"
          : fmt::format("the world at {} ({})",
                        ClockTime(status.tick(), status.tick_ms()),
                        EnumName(status.tick_status()));
  return Output{fmt::format("Drew {} in {}.\n", subject, Printable(path)),
                JsonObject()
                    .Text("file", path)
                    .Number("size", options.size)
                    .Number("tick", status.tick())
                    .Finish()};
}

}  // namespace

Topic PictureCommands() {
  return {
      "Looking",
      {
          {"picture",
           "Draw the world at the playhead, from above",
           {Path(Positional("FILE", "Where to write it (.png)")),
            Optional(Option("--size", "PIXELS",
                            fmt::format("Length of a side (default {})",
                                        PictureOptions().size))),
            Optional(
                Option("--at", "X,Z", "The centre of a close-up, in metres")),
            Optional(Option(
                "--width", "M",
                fmt::format("The close-up's width, in metres (default {})",
                            kCloseUpWidth))),
            Flag("--follow",
                 "Show what the cinematic or the recorded camera looks at")},
           DrawPicture},
      }};
}

}  // namespace retake::cli
