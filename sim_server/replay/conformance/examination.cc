#include "sim_server/replay/conformance/examination.h"

#include <algorithm>
#include <array>
#include <utility>

#include "common/replay_file.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/advance.h"
#include "sim_server/game/game_lost.h"
#include "sim_server/replay/conformance/checks.h"

namespace retake::conformance {
namespace {

struct CheckEntry {
  std::string_view name;
  Summary (*run)(Bench&);
  // The ability that it needs, if any, and what follows from its lack.
  bool (v1::Abilities::*needs)() const = nullptr;
  const char* otherwise = nullptr;
};

// The first is the preparation. Each of the first two must pass for the rest to
// mean anything.
constexpr size_t kGates = 2;
constexpr auto kCheckEntries = std::to_array<CheckEntry>({
    {"play", nullptr},
    {"determinism", CheckDeterminism},
    {"saving", CheckSaving},
    {"hashing", CheckHashing},
    {"reads", CheckReads, &v1::Abilities::logs_reads,
     "the game logs no reads, so every static edit invalidates every tick"},
    {"patch", CheckPatch, &v1::Abilities::patches,
     "the game has no Patch, so an edit re-simulates to the playhead"},
    {"damage", CheckDamage},
    {"looking", CheckLooking},
    {"skipping", CheckSkipping},
});

std::string Packed(const JsonValue& value) {
  std::string bytes;
  JsonValue::to_msgpack(value, bytes);
  return bytes;
}

absl::StatusOr<std::string> SpecimenBytes(const Specimen& specimen,
                                          const v1::GameInfo& info) {
  Replay replay;
  *replay.header.mutable_rules() = info.rules();
  *replay.header.mutable_scenario() = specimen.revision->ToScenario();
  const auto inputs = InputsBetween(specimen.inputs, 0, specimen.end_tick + 1);
  replay.inputs.assign(inputs.begin(), inputs.end());
  replay.hashes.resize(size_t{specimen.end_tick} + 1);
  return SerializeReplay(replay);
}

}  // namespace

std::vector<std::string> CheckNames() {
  std::vector<std::string> names;
  names.reserve(kCheckEntries.size());
  for (const CheckEntry& entry : kCheckEntries) names.emplace_back(entry.name);
  return names;
}

Examination::Examination(const Setting& setting, std::string subject,
                         bool is_file)
    : setting_(setting),
      subject_(std::move(subject)),
      is_file_(is_file),
      results_(kCheckEntries.size()) {}

void Examination::Start() {
  setting_.pool.Add(
      [this](const TickReporter& reporter) { return Prepare(reporter); },
      [this](const ChildResult& child) { TakeSpecimen(child); });
}

double Examination::progress() const {
  if (error_) return 1;
  const auto waiting = std::ranges::count_if(results_, &JsonValue::is_null);
  return 1 -
         static_cast<double>(waiting) / static_cast<double>(results_.size());
}

JsonValue Examination::Result() const {
  JsonValue result = {{"subject", subject_},
                      {"ok", !error_ && std::ranges::none_of(results_, Failed)},
                      {"checks", JsonValue::array()}};
  if (error_) {
    result["error"] = *error_;
  } else {
    result["checks"] = results_;
  }
  return result;
}

// Gives the result of the play and the specimen. An error is the file's.
absl::StatusOr<std::string> Examination::Prepare(
    const TickReporter& reporter) const {
  Specimen specimen;
  Bench bench(setting_.make_game, setting_.info, specimen, setting_.seed,
              reporter);
  bool unreadable = false;
  const auto play = [&]() -> Summary {
    ASSIGN_OR_RETURN(const Game* game, bench.FreshGame());
    auto read = is_file_ ? ReadSpecimen(subject_, *game)
                         : ExampleSpecimen(subject_, *game);
    unreadable = is_file_ && !read.ok() && !IsGameLost(read.status());
    ASSIGN_OR_RETURN(specimen, std::move(read));
    specimen.end_tick = setting_.end_tick.value_or(specimen.end_tick);
    return CheckPlay(bench, *game, setting_.seed, specimen);
  };
  const Summary summary = play();
  if (unreadable) return summary.status();
  std::string bytes;
  if (summary.ok()) {
    ASSIGN_OR_RETURN(bytes, SpecimenBytes(specimen, setting_.info));
  } else {
    bench.Blame(summary.status());
  }
  const JsonValue result = CheckResult(kCheckEntries.front().name,
                                       summary.value_or(""), bench.findings());
  return Packed(JsonValue::array({result, bytes}));
}

void Examination::TakeSpecimen(const ChildResult& child) {
  if (child.ending != ChildResult::Ending::kReturned)
    return Finish(0, Obituary(kCheckEntries.front().name, child));
  if (!child.output.ok()) {
    error_ = Printable(MessageOf(child.output.status()));
    return;
  }
  const JsonValue parts = JsonValue::from_msgpack(*child.output);
  if (!Failed(parts.at(0))) {
    absl::StatusOr<Replay> replay = ParseReplay(parts.at(1).get<std::string>());
    if (!replay.ok()) {
      error_ = Printable(MessageOf(replay.status()));
      return;
    }
    specimen_ = {Revision::From(replay->header.scenario()),
                 std::move(replay->inputs), replay->end_tick()};
  }
  Finish(0, parts.at(0));
}

void Examination::StartCheck(size_t index) {
  const CheckEntry& entry = kCheckEntries.at(index);
  const std::span<const std::string> only = setting_.only;
  if (index >= kGates && !only.empty() &&
      std::ranges::find(only, entry.name) == only.end()) {
    results_[index] = SkippedCheck(entry.name, "not asked for");
    return;
  }
  if (entry.needs != nullptr && !(setting_.info.abilities().*entry.needs)()) {
    results_[index] = SkippedCheck(entry.name, entry.otherwise);
    return;
  }
  const auto run = [this, &entry, index](const TickReporter& reporter) {
    Bench bench(setting_.make_game, setting_.info, specimen_,
                HashCombine(setting_.seed, index), reporter);
    const Summary summary = entry.run(bench);
    if (!summary.ok()) bench.Blame(summary.status());
    return Packed(
        CheckResult(entry.name, summary.value_or(""), bench.findings()));
  };
  // Before other subjects, so that results come as early as they can.
  setting_.pool.AddFirst(run, [this, &entry, index](const ChildResult& child) {
    Finish(index, child.output.ok() ? JsonValue::from_msgpack(*child.output)
                                    : Obituary(entry.name, child));
  });
}

void Examination::Finish(size_t index, JsonValue result) {
  const bool failed = Failed(result);
  results_[index] = std::move(result);
  if (index >= kGates) return;
  if (!failed && index + 1 < kGates) return StartCheck(index + 1);
  for (size_t later = results_.size() - 1; later > index; --later) {
    if (failed) {
      results_[later] = SkippedCheck(
          kCheckEntries.at(later).name,
          fmt::format("until {} passes", kCheckEntries.at(index).name));
    } else {
      StartCheck(later);
    }
  }
}

JsonValue Examination::Obituary(std::string_view check,
                                const ChildResult& child) const {
  Finding finding = {Rule::kCrash, std::nullopt,
                     "the game " + MessageOf(child.output.status())};
  if (child.reported) {
    finding.tick = child.reached;
    finding.message = fmt::format(
        "at {}: {}",
        TickAndClock(child.reached, setting_.info.rules().tick_ms()),
        finding.message);
  }
  return CheckResult(check, "", {&finding, 1});
}

}  // namespace retake::conformance
