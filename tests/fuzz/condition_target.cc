// Conditions, expectations and times.

#include "absl/strings/str_join.h"
#include "common/text.h"
#include "sim_server/game/query/condition.h"
#include "sim_server/game/query/expectation.h"
#include "sim_server/game/query/run_names.h"
#include "tests/fuzz/rules.h"
#include "tests/fuzz/target.h"
#include "tests/fuzz/village.h"

namespace retake::fuzz {
namespace {

using query::Condition;
using query::Moment;

constexpr uint32_t kVillageTickMs = 100;
constexpr Tick kWatchedTicks = 3;

std::vector<std::string> ConditionSeeds() {
  return {"never dead(hero)",
          "always food(1) + wood(1) - 2.5 > stone(2) - metal(1) until 0:00.2",
          "won(1) or defeated(2) by 10:00",
          "army(1) >= units(2) and buildings(1) != 0 at end",
          "never army(2, region=yard) > 0 from 1 until 1:02:03",
          "count(player=1, template=worker, region=yard) <= 3",
          "eventually not (alive(foe) and health(hero) < 12)",
          "fired(alarm) >= 1 and objective(hold) == done",
          "hero.task == attack-move or variables.waves > 0",
          "field(\"players.1.food\") == \"some text\"",
          "tick == 2 or time > 4:30"};
}

std::string ConditionSample() {
  std::string sample = absl::StrJoin(ConditionSeeds(), "\n");
  for (const auto& row : VillageRevision()->entities().rows()) {
    sample += '\n' + row->entity.name() + ' ' + Hex(row->id);
  }
  return sample;
}

void MutateCondition(std::string& input, Mutator& mutator) {
  Dice& dice = mutator.dice();
  if (!dice.OneIn(6)) return mutator.Text(input);
  constexpr std::array kJoints = {" and ", " or ", " + ", " - ", " == ", " < "};
  if (dice.OneIn(2)) input = '(' + input + ')';
  input += dice.Pick(kJoints);
  input += dice.Pick(mutator.dictionary().lines);
}

struct WatchedTick {
  std::vector<v1::Event> events;
  std::unique_ptr<World> world;
};

const std::vector<WatchedTick>& WatchedTicks() {
  static const std::vector<WatchedTick> kTicks = [] {
    std::vector<WatchedTick> ticks(kWatchedTicks + 1);
    for (Tick tick = 0; tick <= kWatchedTicks; ++tick) {
      ticks[tick].world = VillageAt(tick, {.events = &ticks[tick].events});
    }
    return ticks;
  }();
  return kTicks;
}

void CheckTime(const std::string& text) {
  for (const uint32_t tick_ms : {1U, 33U, kVillageTickMs, 1000U}) {
    const absl::StatusOr<Tick> tick = ParseTime(text, tick_ms);
    if (!Accepted(tick) || tick_ms % 100 != 0) continue;
    // A tick may be later than any clock time that is taken.
    const auto again = ParseTime(ClockTime(*tick, tick_ms), tick_ms);
    Need(again.value_or(*tick) == *tick, "a clock time reads as its tick");
  }
}

void CheckNegation(const std::string& text) {
  const WatchedTick& last = WatchedTicks().back();
  const AddedNames added;
  query::RunNames names(*VillageRevision(), added);
  const query::Vocabulary words = names.Words(kVillageTickMs, last.world.get());
  const absl::StatusOr<Condition> condition = query::Compile(text, words);
  if (!Accepted(condition)) return;
  // The brackets may pass a limit on depth or length.
  const absl::StatusOr<Condition> negation =
      query::Compile("not (" + text + ")", words);
  Moment moment(*last.world, [&] { return std::span(last.events); });
  const absl::StatusOr<bool> holds = (*condition)(moment);
  if (!Accepted(holds) || !Accepted(negation)) return;
  Need(Need((*negation)(moment), "a negation has a value") != *holds,
       "'not' turns a condition round");
}

bool RunCondition(const std::string& input) {
  CheckTime(input);
  if (IsUtf8(input)) CheckNegation(input);
  const absl::Status syntax = query::CheckExpectationSyntax(input);
  Accepted(syntax);
  auto watch = query::ExpectationWatch::Make({&input, 1}, VillageRevision(),
                                             kVillageTickMs, kWatchedTicks, {});
  if (!Accepted(watch)) return false;
  Need(syntax, "what suits a scenario has sound syntax");
  for (const WatchedTick& tick : WatchedTicks()) {
    Need(watch->Observe(*tick.world, tick.events),
         "only a game's error stops a watch");
  }
  Need(IsUtf8(watch->Outcomes().at(0).message), "an outcome is in UTF-8");
  return true;
}

}  // namespace

Target ConditionTarget() {
  return {"condition", ConditionSeeds, ConditionSample, MutateCondition,
          RunCondition};
}

}  // namespace retake::fuzz
