#include "editor_client/cli/output/notes_view.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/text.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/terminal.h"

namespace retake::cli {
namespace {

std::vector<std::string> LinesOfNote(const std::string& note) {
  std::vector<std::string> lines =
      absl::StrSplit(absl::StripAsciiWhitespace(note), '\n');
  for (std::string& line : lines) absl::StripTrailingAsciiWhitespace(&line);
  return lines;
}

// Indented, so that a player's words cannot pass for ours.
template <typename Lines>
std::string IndentedUnder(std::string_view heading, const Lines& lines) {
  std::string text = Inked(Ink::kBold, heading) + "\n";
  for (const std::string& line : lines) text += "  " + Printable(line) + "\n";
  return text;
}

std::string ExpectationsJson(const v1::TakeSummary& take) {
  std::vector<std::string> texts;
  for (const std::string& text : take.expectations())
    texts.push_back(JsonString(text));
  return JsonArray(texts);
}

}  // namespace

const v1::TakeSummary* CurrentTake(const v1::TakeList& list) {
  const auto found =
      std::ranges::find_if(list.takes(), &v1::TakeSummary::current);
  return found != list.takes().end() ? &*found : nullptr;
}

Output ShowNote(const v1::TakeSummary& take) {
  return {take.note().empty()
              ? "No note. `retake note TEXT` sets one.\n"
              : IndentedUnder("Note:", LinesOfNote(take.note())),
          JsonObject()
              .Text("take", take.name())
              .Text("note", take.note())
              .Finish()};
}

Output ShowExpectations(const v1::TakeSummary& take) {
  return {take.expectations().empty()
              ? "No expectations. `retake expect TEXT` adds one.\n"
              : IndentedUnder("Expectations:", take.expectations()),
          JsonObject()
              .Text("take", take.name())
              .Json("expectations", ExpectationsJson(take))
              .Finish()};
}

void AppendNotes(const v1::TakeSummary& take, Output& output) {
  if (!take.note().empty()) output.text += ShowNote(take).text;
  if (!take.expectations().empty()) output.text += ShowExpectations(take).text;
  output.json = JsonObject(output.json)
                    .Text("note", take.note())
                    .Json("expectations", ExpectationsJson(take))
                    .Finish();
}

std::string NoteSummary(const v1::TakeSummary& take) {
  constexpr size_t kLongest = 40;
  const std::vector<std::string> lines = LinesOfNote(take.note());
  std::string start = lines.front().substr(0, kLongest);
  while (!IsUtf8(start)) start.pop_back();
  return lines.size() > 1 || start != lines.front() ? start + "..." : start;
}

}  // namespace retake::cli
