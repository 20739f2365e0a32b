#include <algorithm>
#include <functional>

#include "common/status.h"
#include "sim_server/game/remote/rendering.h"
#include "sim_server/replay/conformance/checks.h"
#include "sim_server/replay/conformance/reference_run.h"

namespace retake::conformance {
namespace {

constexpr Tick kLooksTaken = 30;

struct Glance {
  std::string call;
  std::function<absl::Status(const World&)> take;
};

absl::Status PlayWithGlances(Bench& bench, const Game& game,
                             const ReferenceRun& reference,
                             const Glance& glance) {
  const Sides sides = {"when left alone", "after calls of " + glance.call,
                       glance.call};
  ASSIGN_OR_RETURN(const auto world, game.Init(bench.revision(), {}));
  std::vector<Tick> ticks = bench.SampleTicks(kLooksTaken);
  ticks.push_back(bench.end_tick());
  for (const Tick tick : ticks) {
    ASSIGN_OR_RETURN(
        const bool departs,
        reference.Departs(*world, tick, {}, Rule::kLookChanges, sides));
    if (departs) break;
    bench.Reach(tick);
    RETURN_IF_ERROR(glance.take(*world));
    ASSIGN_OR_RETURN(const uint64_t hash, world->Hash());
    if (const auto mismatch =
            CompareHashes("state", reference.HashAt(tick), hash)) {
      reference.Report(Departure{tick, *mismatch}, *world, Rule::kLookChanges,
                       sides);
      break;
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> HasOwnFields(const Bench& bench, const Game& game) {
  ASSIGN_OR_RETURN(const auto world, game.Init(bench.revision(), {}));
  ASSIGN_OR_RETURN(const std::vector<v1::Field> fields, world->Fields());
  ASSIGN_OR_RETURN(const v1::Scene scene, world->Render());
  return !std::ranges::equal(fields, FieldsOfScene(scene).fields(), {},
                             &v1::Field::name, &v1::Field::name);
}

}  // namespace

Summary CheckLooking(Bench& bench) {
  ASSIGN_OR_RETURN(const Game* game, bench.FreshGame());
  ASSIGN_OR_RETURN(const ReferenceRun reference,
                   ReferenceRun::Record(bench, *game));
  const std::vector<Glance> glances = {
      {"Render", [](const World& world) { return world.Render().status(); }},
      {"Fields", [](const World& world) { return world.Fields().status(); }},
      {"Save", [](const World& world) { return world.Save().status(); }}};
  for (const Glance& glance : glances) {
    RETURN_IF_ERROR(PlayWithGlances(bench, *game, reference, glance));
    if (!bench.findings().empty()) break;
  }
  ASSIGN_OR_RETURN(const bool own_fields, HasOwnFields(bench, *game));
  return own_fields ? "Render, Fields and Save change nothing"
                    : "Render and Save change nothing; with no Fields, only "
                      "what Render shows can be named";
}

}  // namespace retake::conformance
