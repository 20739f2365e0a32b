#include "sim_server/replay/files/diff_command.h"

#include <iostream>
#include <optional>

#include "common/exit_code.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/describe.h"
#include "sim_server/replay/files/content_diff.h"
#include "sim_server/replay/files/named_replay.h"
#include "sim_server/replay/files/played_diff.h"
#include "sim_server/replay/json_line.h"

namespace retake {
namespace {

constexpr size_t kMostLinesPerSection = 20;

struct ReplayDiff {
  Replay left;
  Replay right;
  ContentDiff content = {};
  // Absent if their hashes agree.
  std::optional<absl::StatusOr<v1::Verdict>> played = std::nullopt;
};

std::string ChangeLine(const FieldDifference& field) {
  return fmt::format("{}: {} -> {}", field.name, field.left.value_or("(none)"),
                     field.right.value_or("(none)"));
}

std::vector<FieldDifference> PlayedFields(const v1::Verdict& played) {
  std::vector<FieldDifference> fields;
  for (const v1::FieldMismatch& mismatch : played.fields()) {
    FieldDifference& field = fields.emplace_back();
    field.name = mismatch.name();
    if (mismatch.has_recorded()) field.left = mismatch.recorded();
    if (mismatch.has_played()) field.right = mismatch.played();
  }
  return fields;
}

// `total` counts the lines that were left out too.
template <typename Items, typename Describer>
void PrintSection(std::string_view heading, const Items& items, size_t total,
                  const Describer& line_of) {
  if (items.empty()) return;
  std::cout << Printable(heading) << '\n';
  size_t shown = 0;
  for (const auto& item : items) {
    if (shown == kMostLinesPerSection) break;
    std::cout << "  " << Printable(line_of(item)) << '\n';
    ++shown;
  }
  if (shown < total) std::cout << "  and " << total - shown << " more\n";
}

void PrintPlayed(const v1::Verdict& played, uint32_t tick_ms) {
  const bool alike = !played.impact().has_first_difference();
  if (alike) {
    std::cout << "This build plays both alike, so at least one was recorded by "
                 "a game that played otherwise; verify says which.\n";
  }
  PrintSection(fmt::format("{} at tick {}:", alike ? "Stored fields" : "Fields",
                           played.fields_tick()),
               PlayedFields(played), played.fields_total(), ChangeLine);
  const auto& changes = played.impact().changes();
  PrintSection("What changes:", changes, changes.size(),
               [tick_ms](const v1::Consequence& change) {
                 return fmt::format("{:>7}  {}",
                                    ClockTime(change.tick(), tick_ms),
                                    change.text());
               });
}

void PrintDiff(const ReplayDiff& diff, const DiffOptions& options) {
  const ContentDiff& content = diff.content;
  const uint32_t tick_ms = diff.left.header.rules().tick_ms();
  const auto input_line = [tick_ms](const v1::Input& input) {
    return fmt::format("{:>7}  {}", ClockTime(input.tick(), tick_ms),
                       Describe(input));
  };
  const auto ending = [](const Replay& replay) {
    return fmt::format("tick {}{}", replay.end_tick(),
                       replay.cut_short ? ", cut short" : "");
  };
  PrintSection("Scenario, rules and notes:", content.header,
               content.header.size(), ChangeLine);
  PrintSection(fmt::format("Only in {}:", options.left), content.only_left,
               content.only_left.size(), input_line);
  PrintSection(fmt::format("Only in {}:", options.right), content.only_right,
               content.only_right.size(), input_line);
  if (!content.same_ending) {
    std::cout << "End: " << ending(diff.left) << " -> " << ending(diff.right)
              << '\n';
  }
  if (!diff.played) {
    std::cout << (content.empty() ? "They are the same.\n"
                                  : "The ticks that both have are the same.\n");
    return;
  }
  std::cout << fmt::format("Their states part at tick {} ({}).\n",
                           *content.first_difference,
                           ClockTime(*content.first_difference, tick_ms));
  if (diff.played->ok()) {
    PrintPlayed(**diff.played, tick_ms);
  } else {
    std::cout << "They cannot be played: "
              << Printable(MessageOf(diff.played->status())) << '\n';
  }
}

JsonValue ChangesJson(const std::vector<FieldDifference>& fields) {
  JsonValue changes = JsonValue::array();
  for (const FieldDifference& field : fields) {
    JsonValue& change = changes.emplace_back(JsonValue{{"name", field.name}});
    if (field.left) change["left"] = *field.left;
    if (field.right) change["right"] = *field.right;
  }
  return changes;
}

JsonValue InputsJson(const std::vector<v1::Input>& inputs) {
  JsonValue list = JsonValue::array();
  for (const v1::Input& input : inputs) {
    list.push_back(JsonValueOf(input));
  }
  return list;
}

JsonValue DiffReport(const ReplayDiff& diff) {
  JsonValue report = {{"same", diff.content.empty()},
                      {"header", ChangesJson(diff.content.header)},
                      {"only_left", InputsJson(diff.content.only_left)},
                      {"only_right", InputsJson(diff.content.only_right)},
                      {"left_end_tick", diff.left.end_tick()},
                      {"right_end_tick", diff.right.end_tick()}};
  if (!diff.played) return report;
  report["first_difference"] = *diff.content.first_difference;
  if (!diff.played->ok()) {
    report["unplayable"] = MessageOf(diff.played->status());
    return report;
  }
  const v1::Verdict& played = **diff.played;
  if (played.has_fields_tick()) report["fields_tick"] = played.fields_tick();
  report["fields"] = ChangesJson(PlayedFields(played));
  report["impact"] = JsonValueOf(played.impact());
  return report;
}

}  // namespace

absl::StatusOr<int> RunDiff(const DiffOptions& options,
                            const GameMaker& make_game) {
  ReplayDiff diff;
  ASSIGN_OR_RETURN(diff.left, OpenNamedReplay(options.left));
  ASSIGN_OR_RETURN(diff.right, OpenNamedReplay(options.right));
  diff.content = DiffContents(diff.left, diff.right);
  if (diff.content.first_difference) {
    diff.played = DiffPlayed(diff.left, diff.right, make_game, options.child);
  }
  if (options.json) {
    std::cout << JsonLine(DiffReport(diff));
  } else {
    PrintDiff(diff, options);
  }
  return diff.content.empty() ? kExitDone : kExitCheckFailed;
}

}  // namespace retake
