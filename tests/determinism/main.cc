// Plays the examples, and prints the text of pinned_hashes.txt.

#include <algorithm>
#include <array>
#include <cstdio>
#include <string_view>

#include "common/blank_scenario.h"
#include "common/exit_code.h"
#include "common/ids.h"
#include "common/status.h"
#include "sim_server/game/advance.h"
#include "sim_server/game/validation.h"
#include "sim_server/replay/selftest/stock_orders.h"
#include "sim_server/rts/rts_game.h"

namespace retake {
namespace {

constexpr auto kPinnedTicks =
    std::to_array<Tick>({0, 10, 100, 600, 1800, 6000});

// C libraries differ in the last bit of about one result in a thousand, so this
// folds every bit of many results into the state.
constexpr const char* kMathsScript = R"(
  const digits = [];
  for (let i = 1; i <= 40; ++i) {
    const x = Math.random() * 20 + 0.001, y = Math.random() * 8 - 4;
    digits.push(Math.pow(x, y), y ** i, x ** y, Math.exp(y), Math.expm1(y),
        Math.log(x), Math.log2(x), Math.log10(x), Math.log1p(x),
        Math.sin(x), Math.cos(x), Math.tan(x), Math.atan2(y, x),
        Math.asin(y / 4), Math.acos(y / 4), Math.sinh(y), Math.tanh(y),
        Math.sqrt(x), Math.cbrt(x), Math.hypot(x, y), x % y);
  }
  state.last = digits.join();
  state.digest ??= 0;
  for (const number of digits) {
    const scaled = Math.abs(number) / 2 ** Math.floor(Math.log2(Math.abs(number) || 1));
    state.digest = (Math.imul(state.digest, 31) + (scaled * 2 ** 53) % 1000003) | 0;
  }
)";

absl::StatusOr<v1::Scenario> MathsScenario() {
  ASSIGN_OR_RETURN(v1::Scenario scenario, BlankScenario(16, 1));
  v1::Trigger& trigger = (*scenario.mutable_triggers())["maths"];
  trigger.set_repeat(true);
  trigger.add_conditions()->mutable_interval()->set_ticks(1);
  trigger.add_effects()->mutable_script()->set_source(kMathsScript);
  return scenario;
}

bool RunsScript(const v1::Condition& condition) {
  return condition.has_script() ||
         (condition.has_not_() && RunsScript(condition.not_())) ||
         std::ranges::any_of(condition.all().conditions(), RunsScript) ||
         std::ranges::any_of(condition.any().conditions(), RunsScript);
}

v1::Scenario WithoutScriptTriggers(v1::Scenario scenario) {
  auto& triggers = *scenario.mutable_triggers();
  for (auto entry = triggers.begin(); entry != triggers.end();) {
    const v1::Trigger& trigger = entry->second;
    const bool scripted =
        std::ranges::any_of(trigger.conditions(), RunsScript) ||
        std::ranges::any_of(trigger.effects(), &v1::Effect::has_script);
    entry = scripted ? triggers.erase(entry) : std::next(entry);
  }
  return scenario;
}

// Long enough for an AI to attack, and short enough for an unoptimised build.
Tick LengthOf(const v1::Scenario& scenario) {
  constexpr int kCrowd = 500;
  const auto owned = [](const auto& entry) {
    return entry.second.player() > 0;
  };
  const auto is_ai = [](const auto& entry) { return entry.second.ai(); };
  const auto& entities = scenario.entities();
  const auto& players = scenario.players();
  if (std::count_if(entities.begin(), entities.end(), owned) > kCrowd)
    return 600;
  return std::any_of(players.begin(), players.end(), is_ai) ? 6000 : 1800;
}

absl::Status PrintHashes(const std::string& name, const v1::Scenario& scenario,
                         Tick length, const Game& game) {
  ASSIGN_OR_RETURN(const RevisionPtr revision, Admit(scenario, game));
  ASSIGN_OR_RETURN(const auto world, game.Init(revision, {}));
  const std::vector<v1::Input> orders = StockOrders(*revision);
  for (const Tick tick : kPinnedTicks) {
    if (tick > length) break;
    RETURN_IF_ERROR(At(name, Advance(*world, tick, orders)));
    ASSIGN_OR_RETURN(const uint64_t hash, world->Hash());
    fmt::print("{} {} {}\n", name, tick, Hex(hash));
  }
  return absl::OkStatus();
}

absl::Status PrintAllHashes(bool javascript) {
  const std::unique_ptr<Game> game = rts::MakeGame();
  fmt::print(
      "# Example, tick and hash under rules version {}. See "
      "docs/determinism.md.\n",
      game->info().rules().version());
  for (const v1::Example& example : game->info().examples()) {
    ASSIGN_OR_RETURN(const v1::Scenario whole, game->Example(example.name()));
    const v1::Scenario plain = WithoutScriptTriggers(whole);
    const Tick length = LengthOf(whole);
    RETURN_IF_ERROR(PrintHashes(example.name(), plain, length, *game));
    if (javascript && plain.triggers_size() < whole.triggers_size()) {
      RETURN_IF_ERROR(
          PrintHashes(example.name() + "+js", whole, length, *game));
    }
  }
  if (!javascript) return absl::OkStatus();
  ASSIGN_OR_RETURN(const v1::Scenario maths, MathsScenario());
  return PrintHashes("maths+js", maths, 100, *game);
}

}  // namespace
}  // namespace retake

int main(int argc, char** argv) {
  const bool javascript = argc == 1;
  if (!javascript &&
      (argc > 2 || std::string_view(argv[1]) != "--no-javascript")) {
    fmt::print(stderr, "Usage: retake-hashes [--no-javascript]\n");
    return retake::kExitBadInput;
  }
  const absl::Status status = retake::PrintAllHashes(javascript);
  if (status.ok()) return retake::kExitDone;
  fmt::print(stderr, "retake-hashes: {}\n", retake::MessageOf(status));
  return retake::kExitCheckFailed;
}
