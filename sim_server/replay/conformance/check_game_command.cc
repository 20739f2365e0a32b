#include "sim_server/replay/conformance/check_game_command.h"

#include <unistd.h>

#include <algorithm>
#include <deque>
#include <iostream>

#include "common/exit_code.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/replay/child/game_info.h"
#include "sim_server/replay/conformance/examination.h"
#include "sim_server/replay/conformance/report.h"
#include "sim_server/replay/console.h"

namespace retake::conformance {
namespace {

void PrintSubject(const JsonValue& subject, bool json) {
  if (subject.contains("error")) {
    std::cerr << fmt::format(
        "{} {}: {}\n",
        OutcomeLabel("unreadable", 31, TakesColour(STDERR_FILENO)),
        Printable(subject.at("subject").get<std::string>()),
        subject.at("error").get<std::string>());
  } else if (!json) {
    std::cout << SubjectText(subject, TakesColour(STDOUT_FILENO)) << std::flush;
  }
}

// Gives the results, in the order of `examinations`.
absl::StatusOr<JsonValue> ExamineAll(std::deque<Examination>& examinations,
                                     ChildPool& pool, bool json) {
  JsonValue subjects = JsonValue::array();
  ProgressLine progress;
  const auto print_those_due = [&] {
    while (subjects.size() < examinations.size() &&
           examinations[subjects.size()].done()) {
      progress.Clear();
      subjects.push_back(examinations[subjects.size()].Result());
      PrintSubject(subjects.back(), json);
    }
  };
  for (Examination& examination : examinations) examination.Start();
  const absl::Status drained = pool.Drain([&] {
    print_those_due();
    double done = 0;
    for (const Examination& each : examinations) done += each.progress();
    progress.Show(done / static_cast<double>(examinations.size()), "checking");
  });
  progress.Clear();
  RETURN_IF_ERROR(drained);
  print_those_due();
  return subjects;
}

}  // namespace

absl::StatusOr<int> RunCheckGame(const Options& options,
                                 const GameMaker& make_game) {
  const std::vector<std::string> known = CheckNames();
  for (const std::string& name : options.only) {
    if (std::ranges::count(known, name) > 0) continue;
    return BadInput("--only: there is no check named {}; there are {}",
                    Quoted(name), fmt::join(known, ", "));
  }
  ASSIGN_OR_RETURN(const v1::GameInfo info, AskGameInfo(make_game));
  ASSIGN_OR_RETURN(const auto end_tick,
                   options.ChosenEnd(info.rules().tick_ms()));
  ASSIGN_OR_RETURN(const auto examples, options.ChosenExamples(info));
  if (end_tick == 0)
    return BadInput("--ticks: there is nothing to check in 0 ticks");

  ChildPool pool(options.children);
  const Setting setting = {make_game,    info,     pool,
                           options.seed, end_tick, options.only};
  std::deque<Examination> examinations;
  for (const std::string& file : options.files)
    examinations.emplace_back(setting, file, /*is_file=*/true);
  for (const std::string& name : examples)
    examinations.emplace_back(setting, name, /*is_file=*/false);
  ASSIGN_OR_RETURN(const JsonValue subjects,
                   ExamineAll(examinations, pool, options.json));

  int code = kExitDone;
  for (const JsonValue& subject : subjects) {
    if (subject.at("ok").get<bool>()) continue;
    code = std::max(
        code, subject.contains("error") ? kExitBadInput : kExitCheckFailed);
  }
  const JsonValue report = {{"ok", code == kExitDone},
                            {"game", info.rules().game()},
                            {"seed", options.seed},
                            {"subjects", subjects}};
  std::cout << (options.json ? JsonLine(report) : TotalsText(report));
  return code;
}

}  // namespace retake::conformance
