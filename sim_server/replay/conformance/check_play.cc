#include <algorithm>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/advance.h"
#include "sim_server/replay/conformance/checks.h"
#include "sim_server/replay/conformance/reference_run.h"

namespace retake::conformance {
namespace {

// Retake stands in for a missing call with the required ones. Those go first,
// so that an error names the call at fault.
absl::Status MakeEachCall(Bench& bench, const Game& game) {
  ASSIGN_OR_RETURN(const auto world, game.Init(bench.revision(), {}));
  bench.Reach(0);
  ASSIGN_OR_RETURN(const std::string state, world->Save());
  RETURN_IF_ERROR(game.Load(state, bench.revision()).status());
  RETURN_IF_ERROR(world->Render().status());
  RETURN_IF_ERROR(world->Hash().status());
  RETURN_IF_ERROR(world->Fields().status());
  RETURN_IF_ERROR(world->Clone().status());
  return game.Lint(bench.revision()).status();
}

std::string DescribePlay(const Bench& bench) {
  const auto inputs = InputsBetween(bench.inputs(), 0, bench.end_tick());
  const size_t orders = std::ranges::count_if(inputs, &v1::Input::has_order);
  const size_t interventions =
      std::ranges::count_if(inputs, &v1::Input::has_intervention);
  const v1::GameInfo& info = bench.info();
  const bool takes_orders =
      orders > 0 || !info.orders().empty() || !info.standard_orders().empty();
  return fmt::format(
      "to {}, with {} and {}", bench.When(bench.end_tick()),
      takes_orders ? Counted(orders, "order", "orders")
                   : "no orders (the game declares none)",
      info.abilities().intervenes()
          ? Counted(interventions, "intervention", "interventions")
          : "no interventions (it has no Intervene)");
}

}  // namespace

Summary CheckPlay(Bench& bench, const Game& game, uint64_t seed,
                  Specimen& specimen) {
  RETURN_IF_ERROR(MakeEachCall(bench, game));
  if (specimen.recorded) {
    RETURN_IF_ERROR(ReferenceRun::Record(bench, game).status());
  } else {
    RETURN_IF_ERROR(Improvise(game, seed, specimen,
                              [&bench](Tick tick) { bench.Reach(tick); }));
  }
  return DescribePlay(bench);
}

}  // namespace retake::conformance
