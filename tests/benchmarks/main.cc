#include <algorithm>
#include <numeric>
#include <string_view>
#include <vector>

#include "common/exit_code.h"
#include "common/ids.h"
#include "common/logging.h"
#include "common/status.h"
#include "sim_server/rts/examples/battle.h"
#include "sim_server/rts/rts_game.h"
#include "tests/benchmarks/measure_take.h"

namespace retake::benchmarks {
namespace {

double Percentile(std::vector<double> samples, size_t percent) {
  std::ranges::sort(samples);
  return samples[(samples.size() - 1) * percent / 100];
}

absl::StatusOr<Workload> RiverCrossing(const Game& game) {
  ASSIGN_OR_RETURN(const v1::Scenario scenario, game.Example("river-crossing"));
  v1::Order attack;
  attack.set_player(1);
  attack.mutable_attack_move()->set_x(260);
  attack.mutable_attack_move()->set_z(192);
  for (const auto& [uuid, entity] : scenario.entities()) {
    const std::string& name = entity.template_();
    if (entity.player() == 1 &&
        (name == "spearman" || name == "archer" || name == "cavalry")) {
      attack.add_entities(EntityIdOf(uuid));
    }
  }
  std::sort(attack.mutable_entities()->begin(),
            attack.mutable_entities()->end());
  return Workload{scenario, {attack}, 1200};
}

Workload LargeBattle() {
  const rts::Battle battle = rts::MakeBattle(
      {.units = 2000, .trees = 8000, .toughness = 40, .least_tiles = 256});
  Workload workload{battle.scenario, {}, 6000};
  for (const v1::Input& input : battle.orders)
    workload.orders.push_back(input.order());
  return workload;
}

absl::Status Print(std::string_view name, const Game& game,
                   const Workload& workload) {
  ASSIGN_OR_RETURN(const Figures figures, MeasureTake(game, workload));
  const double bare =
      std::reduce(figures.bare_ticks.begin(), figures.bare_ticks.end());
  fmt::print("\n{}: {} ticks, {} entities falling to {}\n", name,
             workload.ticks, figures.entities_at_start,
             figures.entities_at_end);
  fmt::print("  tick, bare       mean {:.3f} ms, p99 {:.3f} ms\n",
             bare / workload.ticks, Percentile(figures.bare_ticks, 99));
  fmt::print("  tick, recorded   mean {:.3f} ms, {:.2f} times bare\n",
             figures.recording / workload.ticks, figures.recording / bare);
  for (const size_t percent : {50, 99}) {
    const double seek = Percentile(figures.seeks, percent);
    const double cold = Percentile(figures.cold_replays, percent);
    fmt::print(
        "  seek, {:<10} {:.2f} ms over gRPC with the scene; a cold replay "
        "takes {:.1f} ms, {:.1f} times as long\n",
        percent == 50 ? "median" : "p99", seek, cold, cold / seek);
  }
  if (figures.checkpoints == 0)
    return Internal("the take stored no checkpoint");
  fmt::print(
      "  checkpoint       {} bytes stored, {} raw, {:.1f} times as many; {} in "
      "the take\n",
      figures.stored_bytes / figures.checkpoints,
      figures.raw_bytes / figures.checkpoints,
      static_cast<double>(figures.raw_bytes) / figures.stored_bytes,
      figures.checkpoints);
  return absl::OkStatus();
}

absl::Status RunAll() {
  RETURN_IF_ERROR(StartLogging("warning"));
  const std::unique_ptr<Game> game = rts::MakeGame();
  ASSIGN_OR_RETURN(const Workload river_crossing, RiverCrossing(*game));
  RETURN_IF_ERROR(Print("river-crossing", *game, river_crossing));
  return Print("large battle", *game, LargeBattle());
}

}  // namespace
}  // namespace retake::benchmarks

int main() {
  const absl::Status outcome = retake::benchmarks::RunAll();
  if (!outcome.ok())
    fmt::print(stderr, "retake-bench: {}\n", retake::MessageOf(outcome));
  return retake::ExitCodeFor(outcome);
}
