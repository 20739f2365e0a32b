#include "sim_server/replay/verify/reports.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <sstream>

#include "absl/strings/str_replace.h"
#include "common/ids.h"
#include "common/text.h"
#include "sim_server/replay/console.h"

namespace retake {
namespace {

using Json = nlohmann::ordered_json;

struct OutcomeWords {
  Outcome outcome;
  const char* key;
  const char* label;
  // JUnit tells a check that failed from one that could not be made.
  const char* junit_element;
  int ansi_colour;
};

constexpr auto kOutcomeWords = std::to_array<OutcomeWords>({
    {Outcome::kVerified, "verified", "verified", nullptr, 32},
    {Outcome::kDiverged, "diverged", "diverged", "failure", 31},
    {Outcome::kCutShort, "cut_short", "cut short", "failure", 33},
    {Outcome::kGameFailed, "game_failed", "game failed", "failure", 31},
    {Outcome::kOtherRules, "other_rules", "other rules", "error", 33},
    {Outcome::kUnreadable, "unreadable", "unreadable", "error", 31},
});

const OutcomeWords& WordsFor(const Verdict& verdict) {
  return *std::ranges::find(kOutcomeWords, verdict.outcome,
                            &OutcomeWords::outcome);
}

struct SelftestWords {
  SelftestResult::Outcome outcome;
  const char* key;
  const char* label;
  int ansi_colour;
};

constexpr auto kSelftestWords = std::to_array<SelftestWords>({
    {SelftestResult::Outcome::kPassed, "passed", "passed", 32},
    {SelftestResult::Outcome::kDiffers, "differs", "differs", 31},
    {SelftestResult::Outcome::kGameFailed, "game_failed", "game failed", 31},
    {SelftestResult::Outcome::kUnreadable, "unreadable", "unreadable", 31},
});

const SelftestWords& WordsFor(const SelftestResult& result) {
  return *std::ranges::find(kSelftestWords, result.outcome,
                            &SelftestWords::outcome);
}

std::string JsonLine(const Json& report) {
  return report.dump(-1, ' ', /*ensure_ascii=*/true,
                     Json::error_handler_t::replace) +
         "\n";
}

Json FaultJson(const RestoreFault& fault) {
  Json object = {{"tick", fault.tick},
                 {"after_step", fault.after_step},
                 {"kind", AspectKey(fault.aspect)},
                 {"name", fault.difference.name}};
  if (fault.difference.left) object["original"] = *fault.difference.left;
  if (fault.difference.right) object["restored"] = *fault.difference.right;
  return object;
}

// Beyond control characters, XML has no way to hold these two.
std::string XmlText(std::string_view text) {
  return absl::StrReplaceAll(Printable(text), {{"\xef\xbf\xbe", "\\ufffe"},
                                               {"\xef\xbf\xbf", "\\uffff"}});
}

void SetSeconds(pugi::xml_node node, double seconds) {
  node.append_attribute("time") = fmt::format("{:.3f}", seconds).c_str();
}

void AddTestCase(const Verdict& verdict, pugi::xml_node suite) {
  pugi::xml_node test = suite.append_child("testcase");
  test.append_attribute("classname") = "replays";
  test.append_attribute("name") = XmlText(verdict.file.native()).c_str();
  SetSeconds(test, verdict.seconds);
  if (verdict.ok()) return;
  const std::string message = XmlText(verdict.message);
  pugi::xml_node problem = test.append_child(WordsFor(verdict).junit_element);
  problem.append_attribute("type") = WordsFor(verdict).key;
  problem.append_attribute("message") = message.c_str();
  problem.text() = message.c_str();
}

}  // namespace

std::string VerdictLine(const Verdict& verdict, bool colour) {
  const OutcomeWords& words = WordsFor(verdict);
  return fmt::format("{} {}: {}",
                     OutcomeLabel(words.label, words.ansi_colour, colour),
                     Printable(verdict.file.native()), verdict.message);
}

std::string SummaryLine(std::span<const Verdict> verdicts) {
  std::string line = fmt::format("{} replay{}", verdicts.size(),
                                 verdicts.size() == 1 ? "" : "s");
  char separator = ':';
  for (const OutcomeWords& words : kOutcomeWords) {
    const auto count =
        std::ranges::count(verdicts, words.outcome, &Verdict::outcome);
    if (count == 0) continue;
    line += fmt::format("{} {} {}", separator, count, words.label);
    separator = ',';
  }
  return line;
}

std::string JsonReport(std::span<const Verdict> verdicts) {
  Json replays = Json::array();
  for (const Verdict& verdict : verdicts) {
    const Playback& playback = verdict.playback;
    Json& replay = replays.emplace_back(Json::object());
    replay["file"] = verdict.file.native();
    replay["ok"] = verdict.ok();
    replay["outcome"] = WordsFor(verdict).key;
    replay["ticks_checked"] = playback.ticks_checked;
    if (playback.ticks_checked > 0) {
      replay["final_hash"] = Hex(playback.final_hash);
    }
    if (playback.first_divergence) {
      replay["first_divergence"] = *playback.first_divergence;
    }
    if (playback.false_checkpoint) {
      replay["false_checkpoint"] = *playback.false_checkpoint;
    }
    replay["message"] = verdict.message;
  }
  return JsonLine({{"ok", std::ranges::all_of(verdicts, &Verdict::ok)},
                   {"replays", std::move(replays)}});
}

std::string JunitReport(std::span<const Verdict> verdicts) {
  pugi::xml_document document;
  pugi::xml_node suite =
      document.append_child("testsuites").append_child("testsuite");
  double seconds = 0;
  for (const Verdict& verdict : verdicts) {
    AddTestCase(verdict, suite);
    seconds += verdict.seconds;
  }
  suite.append_attribute("name") = "retake-replay verify";
  suite.append_attribute("tests") = verdicts.size();
  suite.append_attribute("failures") = suite.select_nodes("*/failure").size();
  suite.append_attribute("errors") = suite.select_nodes("*/error").size();
  SetSeconds(suite, seconds);
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

std::string SelftestLine(const SelftestResult& result, bool colour) {
  const SelftestWords& words = WordsFor(result);
  return fmt::format("{} {}: {}",
                     OutcomeLabel(words.label, words.ansi_colour, colour),
                     Printable(result.subject), result.message);
}

std::string SelftestJson(std::span<const SelftestResult> results) {
  Json tests = Json::array();
  for (const SelftestResult& result : results) {
    Json& test = tests.emplace_back(Json::object());
    test["subject"] = result.subject;
    test["ok"] = result.ok();
    test["outcome"] = WordsFor(result).key;
    test["ticks_checked"] = result.check.ticks_checked;
    if (result.check.fault)
      test["first_difference"] = FaultJson(*result.check.fault);
    test["message"] = result.message;
  }
  return JsonLine({{"ok", std::ranges::all_of(results, &SelftestResult::ok)},
                   {"tests", std::move(tests)}});
}

}  // namespace retake
