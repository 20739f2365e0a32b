#include "sim_server/replay/conformance/bench.h"

#include <utility>

#include "common/json/writer.h"
#include "common/status.h"
#include "sim_server/game/advance.h"
#include "sim_server/game/game_lost.h"
#include "sim_server/replay/conformance/call_naming_game.h"

namespace retake::conformance {

Bench::Bench(const GameMaker& make_game, const v1::GameInfo& info,
             const Specimen& specimen, uint64_t seed,
             const TickReporter& reporter)
    : make_game_([&make_game]() -> absl::StatusOr<std::unique_ptr<Game>> {
        ASSIGN_OR_RETURN(std::unique_ptr<Game> game, make_game());
        return NamingCalls(std::move(game));
      }),
      info_(info),
      specimen_(specimen),
      dice_(seed),
      reporter_(reporter) {}

absl::StatusOr<const Game*> Bench::FreshGame() {
  ASSIGN_OR_RETURN(std::unique_ptr<Game> game, make_game_());
  return games_.emplace_back(std::move(game)).get();
}

std::vector<Tick> Bench::SampleTicks(Tick count) {
  std::vector<Tick> ticks;
  for (uint64_t i = 0; i < count; ++i) {
    const uint64_t first = end_tick() * i / count;
    const uint64_t next = end_tick() * (i + 1) / count;
    if (first < next)
      ticks.push_back(static_cast<Tick>(first + dice_.Below(next - first)));
  }
  return ticks;
}

std::string Bench::When(Tick tick) const {
  return TickAndClock(tick, info_.rules().tick_ms());
}

std::string Bench::CallMaking(Tick tick) const {
  if (tick == 0) return "Init";
  return IntervenesAt(inputs(), tick - 1) ? "Intervene or Step" : "Step";
}

void Bench::Reach(Tick tick) {
  reached_ = tick;
  reporter_(tick);
}

bool Bench::Differs(Rule rule, Tick tick,
                    const std::optional<Mismatch>& mismatch,
                    const Sides& sides) {
  if (!mismatch) return false;
  Add({rule, tick,
       fmt::format("at {}, {}", When(tick),
                   DescribeMismatch(*mismatch, sides.expected, sides.found)),
       mismatch, "",
       sides.call.empty() && WordsOf(rule).call.empty() ? CallMaking(tick)
                                                        : sides.call});
  return true;
}

void Bench::Blame(const absl::Status& error) {
  std::string place = reached_ ? "at " + When(*reached_) : "at the start";
  if (!activity_.empty()) place += ", " + activity_;
  std::string message = fmt::format("{}: {}", place, MessageOf(error));
  const std::string call = FailedCall(error);
  if (reached_ && (call == "Step" || call == "Intervene")) {
    for (const v1::Input& input :
         InputsBetween(inputs(), *reached_, *reached_ + 1)) {
      if (call == "Step" ? input.has_order() : input.has_intervention())
        message += "; the tick has the input " + ToJson(input);
    }
  }
  Add({IsGameLost(error) ? Rule::kCrash : Rule::kGameError, reached_, message,
       std::nullopt, "", call});
}

}  // namespace retake::conformance
