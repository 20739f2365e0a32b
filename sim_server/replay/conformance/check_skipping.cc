#include <algorithm>
#include <map>

#include "common/json/writer.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/advance.h"
#include "sim_server/game/random_inputs.h"
#include "sim_server/replay/conformance/checks.h"
#include "sim_server/replay/conformance/reference_run.h"

namespace retake::conformance {
namespace {

constexpr EntityId kGoneId = 0x90e090e090e090e0;
constexpr Tick kSkippingTicks = 3;

// Says whether the order has a target.
bool AimAtGone(v1::Order& order) {
  if (order.has_attack()) order.mutable_attack()->set_target(kGoneId);
  if (order.has_gather()) order.mutable_gather()->set_target(kGoneId);
  if (order.has_repair()) order.mutable_repair()->set_target(kGoneId);
  if (order.custom().target() != 0) order.mutable_custom()->set_target(kGoneId);
  return order.has_attack() || order.has_gather() || order.has_repair() ||
         order.custom().target() != 0;
}

// By a name for people.
std::map<std::string, v1::Input> InputsForTheGone(Bench& bench,
                                                  const v1::Scene& scene) {
  std::map<std::string, v1::Input> inputs;
  RandomInputs random(bench.info(), bench.revision(), bench.dice().Next());
  for (const std::string& kind : random.OrderKinds()) {
    std::optional<v1::Order> order = random.OrderOfKind(kind, scene);
    if (!order) continue;
    if (!order->entities().empty()) {
      v1::Order& unheard =
          *inputs[fmt::format("the order {} to an entity that is gone", kind)]
               .mutable_order();
      unheard = *order;
      unheard.clear_entities();
      unheard.add_entities(kGoneId);
    }
    if (AimAtGone(*order)) {
      *inputs[fmt::format("the order {} with a target that is gone", kind)]
           .mutable_order() = *order;
    }
  }
  if (bench.info().abilities().intervenes()) {
    inputs["the removal of an entity that is gone"]
        .mutable_intervention()
        ->mutable_remove()
        ->set_id(kGoneId);
    auto& update = *inputs["an edit of an entity that is gone"]
                        .mutable_intervention()
                        ->mutable_update();
    update.set_id(kGoneId);
    update.set_health(1);
  }
  return inputs;
}

size_t SkipsIn(const std::vector<v1::Event>& events) {
  return std::ranges::count(events, v1::Event::TYPE_ORDER_SKIPPED,
                            &v1::Event::type);
}

absl::Status TryInputForTheGone(Bench& bench, const Game& game,
                                const std::string& state,
                                const std::string& name, v1::Input input) {
  ASSIGN_OR_RETURN(const auto idle, game.Load(state, bench.revision()));
  ASSIGN_OR_RETURN(const auto world, game.Load(state, bench.revision()));
  const Tick tick = world->tick();
  input.set_id(1);
  input.set_tick(tick);
  std::vector<v1::Event> usual;
  std::vector<v1::Event> events;
  RETURN_IF_ERROR(idle->Step(1, {}, {.events = &usual}));
  const absl::Status stepped =
      Advance(*world, tick + 1, {&input, 1}, {.events = &events});
  const std::string call = input.has_order() ? "Step" : "Intervene";
  if (!stepped.ok() || SkipsIn(events) <= SkipsIn(usual)) {
    bench.Add(
        {Rule::kGoneSubject, tick,
         fmt::format("at {}, {} {}; the input is {}", bench.When(tick), name,
                     stepped.ok() ? "is not reported as skipped"
                                  : "fails: " + MessageOf(stepped),
                     ToJson(input)),
         std::nullopt, "", call});
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const auto mismatch, CompareWorlds(*idle, *world));
  bench.Differs(Rule::kGoneSubjectActs, tick + 1, mismatch,
                {"with no input", "after " + name, call});
  return absl::OkStatus();
}

}  // namespace

Summary CheckSkipping(Bench& bench) {
  ASSIGN_OR_RETURN(const Game* game, bench.FreshGame());
  ASSIGN_OR_RETURN(const auto world, game->Init(bench.revision(), {}));
  size_t tried = 0;
  for (const Tick tick : bench.SampleTicks(kSkippingTicks)) {
    RETURN_IF_ERROR(PlayOn(bench, *world, tick));
    ASSIGN_OR_RETURN(const std::string state, world->Save());
    ASSIGN_OR_RETURN(const v1::Scene scene, world->Render());
    for (const auto& [name, input] : InputsForTheGone(bench, scene)) {
      if (!bench.findings().empty()) break;
      RETURN_IF_ERROR(TryInputForTheGone(bench, *game, state, name, input));
      ++tried;
    }
  }
  if (tried == 0) return "no input that the game takes names an entity";
  return fmt::format("it skips {} for an entity that is gone",
                     Counted(tried, "input", "inputs"));
}

}  // namespace retake::conformance
