#include <filesystem>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "common/exit_code.h"
#include "common/files.h"
#include "common/output_file.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/replay/commands/commands.h"
#include "sim_server/replay/files/diff_command.h"
#include "sim_server/replay/files/named_replay.h"
#include "sim_server/replay/files/replay_info.h"
#include "sim_server/replay/files/replay_text.h"

namespace retake {
namespace {

struct Conversion {
  std::string from;
  std::string to;
};

// A file that cannot be read does not hide the others.
int RunInfo(const std::vector<std::string>& files, bool json) {
  int code = kExitDone;
  JsonValue replays = JsonValue::array();
  const char* gap = "";
  for (const std::string& file : files) {
    const absl::StatusOr<Replay> replay = OpenNamedReplay(file);
    JsonValue& entry = replays.emplace_back(JsonValue{{"file", file}});
    if (!replay.ok()) {
      entry["error"] = MessageOf(replay.status());
      std::cerr << "retake-replay: " << Printable(MessageOf(replay.status()))
                << '\n';
      code = kExitBadInput;
    } else if (json) {
      entry.update(ReplayInfoJson(*replay));
    } else {
      std::cout << std::exchange(gap, "\n") << Printable(file) << '\n'
                << ReplayInfoText(*replay);
    }
  }
  if (json) std::cout << JsonLine({{"replays", replays}});
  return code;
}

absl::StatusOr<int> WriteConverted(const Conversion& files,
                                   std::string_view bytes, bool json) {
  std::error_code absent;
  if (std::filesystem::equivalent(files.from, files.to, absent)) {
    return BadInput("{} is the file being read; name another to write",
                    files.to);
  }
  RETURN_IF_ERROR(WriteFile(files.to, bytes));
  if (json) {
    std::cout << JsonLine({{"file", files.to}, {"bytes", bytes.size()}});
  }
  return kExitDone;
}

absl::StatusOr<int> RunDump(const Conversion& files, bool json) {
  RETURN_IF_ERROR(CheckNotNamedAsReplay(files.to, "text"));
  ASSIGN_OR_RETURN(const Replay replay, OpenNamedReplay(files.from));
  const absl::StatusOr<std::string> text = DumpReplay(replay);
  RETURN_IF_ERROR(At(files.from, text.status()));
  if (!files.to.empty()) return WriteConverted(files, *text, json);
  std::cout << *text;
  return kExitDone;
}

absl::StatusOr<int> RunPack(const Conversion& files, bool json) {
  RETURN_IF_ERROR(CheckReplacesOnlyReplay(files.to));
  ASSIGN_OR_RETURN(const std::string text, ReadFile(files.from));
  const absl::StatusOr<Replay> replay = ParseReplayText(text);
  RETURN_IF_ERROR(At(files.from, replay.status()));
  const absl::StatusOr<std::string> bytes = SerializeReplay(*replay);
  RETURN_IF_ERROR(At(files.from, bytes.status()));
  return WriteConverted(files, *bytes, json);
}

void AddInfoCommand(CommandTable& table) {
  const auto files = std::make_shared<std::vector<std::string>>();
  table
      .Add("info", "Say what replays hold, without playing them",
           [files](const ToolContext& tool) {
             return RunInfo(*files, tool.json);
           })
      .add_option("files", *files, "Replays")
      ->type_name("FILE")
      ->required();
}

void AddDiffCommand(CommandTable& table) {
  const auto options = std::make_shared<DiffOptions>();
  CLI::App& diff =
      table.Add("diff", "Say how two replays differ, and where they part",
                [options](const ToolContext& tool) {
                  options->json = tool.json;
                  return RunDiff(*options, tool.make_game);
                });
  diff.add_option("left", options->left, "The older replay")
      ->type_name("FILE")
      ->required();
  diff.add_option("right", options->right, "The newer replay")
      ->type_name("FILE")
      ->required();
  AddChildOptions(diff, options->child);
}

void AddConversionCommands(CommandTable& table) {
  const auto files = std::make_shared<Conversion>();
  CLI::App& dump = table.Add(
      "dump", "Write a replay as JSON text",
      [files](const ToolContext& tool) { return RunDump(*files, tool.json); });
  dump.add_option("replay", files->from, "The replay")
      ->type_name("FILE")
      ->required();
  dump.add_option("out", files->to, "The text; by default, standard output")
      ->type_name("FILE");

  CLI::App& pack = table.Add(
      "pack", "Turn the text from dump back into a replay",
      [files](const ToolContext& tool) { return RunPack(*files, tool.json); });
  pack.add_option("text", files->from, "The text")
      ->type_name("FILE")
      ->required();
  pack.add_option("out", files->to, "The replay")
      ->type_name("FILE")
      ->required();
}

}  // namespace

void AddFileCommands(CommandTable& table) {
  AddInfoCommand(table);
  AddDiffCommand(table);
  AddConversionCommands(table);
}

}  // namespace retake
