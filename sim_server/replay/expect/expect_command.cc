#include "sim_server/replay/expect/expect_command.h"

#include <algorithm>
#include <iostream>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "common/exit_code.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/query/expectation.h"
#include "sim_server/replay/expect/child_verdict.h"
#include "sim_server/replay/expect/judged_run.h"
#include "sim_server/replay/files/named_replay.h"
#include "sim_server/replay/json_line.h"
#include "sim_server/replay/rebaseline/replay_draft.h"

namespace retake {
namespace {

// What the command left in the file, and what it changed.
struct ExpectationEdit {
  std::vector<std::string> texts;
  std::vector<std::string> removed = {};
  // How each that was added fares.
  v1::Verdict added = {};
};

ExpectationEdit UneditedExpectations(const Replay& replay) {
  return {.texts = {replay.header.expectations().begin(),
                    replay.header.expectations().end()}};
}

absl::Status RemoveExpectations(std::span<const std::string> references,
                                ExpectationEdit& edit) {
  std::set<std::string> doomed;
  for (const std::string& reference : references) {
    size_t number = 0;
    if (std::ranges::count(edit.texts, reference) > 0) {
      doomed.insert(reference);
    } else if (absl::SimpleAtoi(reference, &number) && number >= 1 &&
               number <= edit.texts.size()) {
      doomed.insert(edit.texts[number - 1]);
    } else {
      return NotFound("it has {}, and none is {}{}",
                      Counted(edit.texts.size(), "expectation", "expectations"),
                      Quoted(reference), Suggestion(reference, edit.texts));
    }
  }
  std::erase_if(edit.texts, [&doomed](const std::string& text) {
    return doomed.contains(text);
  });
  edit.removed.assign(doomed.begin(), doomed.end());
  return absl::OkStatus();
}

// Only a run can tell a slip in some names.
absl::StatusOr<v1::Verdict> TryNewExpectations(
    const Replay& replay, std::span<const std::string> texts,
    const ChildOptions& options, const GameMaker& make_game) {
  const auto judge =
      [&](const Game& game,
          const TickReporter& reporter) -> absl::StatusOr<v1::Verdict> {
    ASSIGN_OR_RETURN(const RevisionPtr revision, AdmitReplay(replay, game));
    RETURN_IF_ERROR(query::ExpectationWatch::Make(
                        texts, revision, game.info().rules().tick_ms(),
                        replay.end_tick(), replay.inputs)
                        .status());
    return JudgeRun(game,
                    {.recording = {revision, replay.inputs, replay.end_tick()},
                     .expectations = texts,
                     .whole = false},
                    reporter);
  };
  ASSIGN_OR_RETURN(const ChildResult child,
                   RunInChild(options, JudgingWork(make_game, judge)));
  ASSIGN_OR_RETURN(v1::Verdict verdict, JudgedBy(child));
  if (verdict.ok() || verdict.outcome() == v1::OUTCOME_EXPECTATION_BROKEN) {
    for (const v1::ExpectationResult& result : verdict.expectations()) {
      if (result.has_tick()) continue;
      return BadInput("{}: {}", Quoted(result.text()), result.message());
    }
    return verdict;
  }
  // A bug report may well stop the game; it can still say what should happen.
  verdict.clear_expectations();
  for (const std::string& text : texts) {
    v1::ExpectationResult& result = *verdict.add_expectations();
    result.set_text(text);
    result.set_message(verdict.message());
  }
  return verdict;
}

absl::Status AddExpectations(const ExpectOptions& options, const Replay& replay,
                             const GameMaker& make_game,
                             ExpectationEdit& edit) {
  const size_t before = edit.texts.size();
  for (std::string text : options.add) {
    absl::StripAsciiWhitespace(&text);
    if (std::ranges::count(edit.texts, text) == 0) edit.texts.push_back(text);
  }
  if (edit.texts.size() == before) return absl::OkStatus();
  ASSIGN_OR_RETURN(
      edit.added,
      TryNewExpectations(replay, std::span(edit.texts).subspan(before),
                         options.children, make_game));
  return absl::OkStatus();
}

absl::StatusOr<ExpectationEdit> EditExpectations(const ExpectOptions& options,
                                                 const GameMaker& make_game) {
  ASSIGN_OR_RETURN(ReplayDraft draft, ReplayDraft::Read(options.file));
  if (draft.replay.cut_short) {
    return BadInput(
        "it is cut short, and may still be being recorded; if it is not, end "
        "it with 'rebaseline --finish' first");
  }
  ExpectationEdit edit = UneditedExpectations(draft.replay);
  RETURN_IF_ERROR(RemoveExpectations(options.remove, edit));
  RETURN_IF_ERROR(AddExpectations(options, draft.replay, make_game, edit));
  if (edit.removed.empty() && edit.added.expectations().empty()) return edit;
  draft.replay.header.mutable_expectations()->Assign(edit.texts.begin(),
                                                     edit.texts.end());
  ASSIGN_OR_RETURN(const std::string bytes, SerializeReplay(draft.replay));
  RETURN_IF_ERROR(ReplaceUnchanged(options.file, draft.digest, bytes));
  return edit;
}

void PrintExpectationEdit(const ExpectationEdit& edit) {
  for (const std::string& text : edit.removed) {
    std::cout << "removed  " << Printable(text) << '\n';
  }
  if (edit.texts.empty()) std::cout << "no expectations\n";
  const auto& added = edit.added.expectations();
  for (size_t i = 0; i < edit.texts.size(); ++i) {
    std::cout << fmt::format("{:>7}  {}\n", i + 1, Printable(edit.texts[i]));
    const auto result =
        std::ranges::find(added, edit.texts[i], &v1::ExpectationResult::text);
    if (result == added.end()) continue;
    const char* if_not_ok = result->has_tick() ? "is broken" : "is not decided";
    std::cout << fmt::format("           added; it {}: {}\n",
                             result->ok() ? "holds" : if_not_ok,
                             Printable(result->message()));
  }
}

JsonValue ExpectationEditJson(const ExpectationEdit& edit) {
  JsonValue report = {{"expectations", edit.texts},
                      {"added", JsonValue::array()},
                      {"removed", edit.removed}};
  for (const v1::ExpectationResult& result : edit.added.expectations()) {
    report["added"].push_back(JsonValueOf(result));
  }
  return report;
}

}  // namespace

absl::StatusOr<int> RunExpect(const ExpectOptions& options,
                              const GameMaker& make_game, bool json) {
  absl::StatusOr<ExpectationEdit> edit;
  if (options.add.empty() && options.remove.empty()) {
    ASSIGN_OR_RETURN(const Replay replay, OpenNamedReplay(options.file));
    edit = UneditedExpectations(replay);
  } else {
    edit = EditExpectations(options, make_game);
  }
  RETURN_IF_ERROR(At(options.file, edit.status()));
  if (json) {
    std::cout << JsonLine(ExpectationEditJson(*edit));
  } else {
    PrintExpectationEdit(*edit);
  }
  return kExitDone;
}

}  // namespace retake
