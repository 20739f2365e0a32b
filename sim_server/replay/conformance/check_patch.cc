#include <algorithm>
#include <utility>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/game_lost.h"
#include "sim_server/game/random_inputs.h"
#include "sim_server/game/validation.h"
#include "sim_server/replay/conformance/changed_revision.h"
#include "sim_server/replay/conformance/checks.h"
#include "sim_server/replay/conformance/reference_run.h"

namespace retake::conformance {
namespace {

constexpr Tick kPatchesChecked = 4;
constexpr Tick kPatchedLife = 20;
constexpr int kEditsPerPatch = 12;
constexpr int32_t kPatchRiseMm = 700;

void EditObject(const v1::WorldEdit& edit, const Revision& before,
                v1::Scenario& scenario) {
  if (edit.has_add()) {
    const v1::Entity& added = edit.add().entity();
    const bool decoration = scenario.templates().at(added.template_()).kind() ==
                            v1::KIND_DECORATION;
    (*(decoration ? scenario.mutable_nonentities()
                  : scenario.mutable_entities()))[edit.add().uuid()] = added;
    return;
  }
  const v1::WorldEdit::Update& update = edit.update();
  const AuthoredObject* object = before.entities().Find(
      edit.has_remove() ? edit.remove().id() : update.id());
  if (object == nullptr || !scenario.entities().contains(object->uuid)) return;
  if (edit.has_remove()) {
    scenario.mutable_entities()->erase(object->uuid);
    return;
  }
  v1::Entity& entity = scenario.mutable_entities()->at(object->uuid);
  if (update.has_to()) {
    entity.clear_parent();
    entity.set_x(update.to().x());
    entity.set_z(update.to().z());
  }
  if (update.has_health()) entity.set_health(update.health());
  if (update.has_player()) entity.set_player(update.player());
  for (const auto& [name, value] : update.properties())
    (*entity.mutable_properties())[name] = value;
}

// Raises and paints one row.
void EditTerrain(Dice& dice, v1::Terrain& terrain) {
  const int tiles = static_cast<int>(terrain.tiles());
  const int row = static_cast<int>(dice.Below(tiles));
  for (int column = 0; column < tiles; ++column) {
    const int corner = row * (tiles + 1) + column;
    const int32_t height = terrain.heights(corner);
    terrain.set_heights(corner,
                        height + (height > 0 ? -kPatchRiseMm : kPatchRiseMm));
    terrain.set_ground(row * tiles + column, v1::GROUND_ROAD);
  }
}

// Changes every sort of dynamic data, and leaves out an edit that is not valid.
absl::StatusOr<RevisionPtr> WithDynamicEdits(Bench& bench, const Game& game,
                                             const World& world) {
  ASSIGN_OR_RETURN(const v1::Scene scene, world.Render());
  RandomInputs random(bench.info(), bench.revision(), bench.dice().Next());
  v1::Scenario scenario = bench.revision()->ToScenario();
  EditTerrain(bench.dice(), *scenario.mutable_terrain());
  scenario.mutable_lighting()->set_sun_azimuth(bench.dice().Between(0, 360));
  RevisionPtr edited = Revision::From(scenario);
  for (int i = 0; i < kEditsPerPatch; ++i) {
    v1::Scenario next = scenario;
    EditObject(random.Edit(scene), *edited, next);
    RevisionPtr candidate = Revision::From(next);
    const absl::Status valid = Validate(*candidate, nullptr, game);
    if (IsGameLost(valid)) return valid;
    if (!valid.ok()) continue;
    scenario = std::move(next);
    edited = std::move(candidate);
  }
  return edited;
}

absl::StatusOr<std::unique_ptr<World>> Patched(
    absl::StatusOr<std::unique_ptr<World>> world, const RevisionPtr& next) {
  if (world.ok()) RETURN_IF_ERROR((*world)->Patch(next));
  return world;
}

// Patches copies of one world. It stops at the first fault.
class PatchCheck {
 public:
  PatchCheck(Bench& bench, const Game& game, const Game& elsewhere,
             const World& world)
      : bench_(bench), game_(game), elsewhere_(elsewhere), world_(world) {}

  absl::Status Run(const RevisionPtr& renumbered) {
    ASSIGN_OR_RETURN(const std::string state, world_.Save());
    ASSIGN_OR_RETURN(const RevisionPtr edited,
                     WithDynamicEdits(bench_, game_, world_));
    bench_.Begin("on trying a patch");
    // In another process, where nothing that happens here can reach it.
    ASSIGN_OR_RETURN(const auto before,
                     elsewhere_.Load(state, bench_.revision()));
    ASSIGN_OR_RETURN(const auto bystander,
                     game_.Load(state, bench_.revision()));

    ASSIGN_OR_RETURN(const auto same,
                     Patched(world_.Clone(),
                             Revision::From(bench_.revision()->ToScenario())));
    RETURN_IF_ERROR(Expect(*before, *same, Rule::kIdlePatch,
                           {"before", "after a patch to an equal scenario"}));
    ASSIGN_OR_RETURN(const auto swapped, Patched(world_.Clone(), renumbered));
    RETURN_IF_ERROR(Expect(*before, *swapped, Rule::kIdlePatch,
                           {"before", "after a patch of static data alone"}));

    ASSIGN_OR_RETURN(const auto first, Patched(world_.Clone(), edited));
    RETURN_IF_ERROR(Expect(*before, world_, Rule::kPatchSpills,
                           {"before", "after its clone was patched"}));
    RETURN_IF_ERROR(Expect(*before, *bystander, Rule::kPatchSpills,
                           {"before", "after another world was patched"}));
    ASSIGN_OR_RETURN(const auto second, Patched(world_.Clone(), edited));
    RETURN_IF_ERROR(
        Expect(*first, *second, Rule::kImpurePatch,
               {"after a patch", "after the same patch of another clone"}));
    ASSIGN_OR_RETURN(
        const auto third,
        Patched(elsewhere_.Load(state, bench_.revision()), edited));
    RETURN_IF_ERROR(
        Expect(*first, *third, Rule::kImpurePatch,
               {"after a patch", "after the same patch in another process"}));
    RETURN_IF_ERROR(Restore(*first, edited, Rule::kUnsavedState));
    return Restore(*swapped, renumbered, Rule::kStaleStatics);
  }

 private:
  absl::Status Expect(const World& expected, const World& found, Rule rule,
                      const Sides& sides) {
    if (!bench_.findings().empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(const auto mismatch, CompareWorlds(expected, found));
    bench_.Differs(rule, found.tick(), mismatch, sides);
    return absl::OkStatus();
  }

  absl::Status Restore(World& patched, const RevisionPtr& next, Rule rule) {
    bench_.Begin("after a patch");
    const Sides sides = {"in a world patched at " + bench_.When(patched.tick()),
                         "in its restored copy"};
    ASSIGN_OR_RETURN(const std::string state, patched.Save());
    ASSIGN_OR_RETURN(const auto restored, elsewhere_.Load(state, next));
    for (Tick left = kPatchedLife; bench_.findings().empty(); --left) {
      RETURN_IF_ERROR(Expect(patched, *restored, rule, sides));
      if (left == 0) break;
      const Tick to = patched.tick() + 1;
      absl::Status played = PlayOn(bench_, patched, to);
      const absl::Status copied = PlayOn(bench_, *restored, to);
      // The edits may have made a scenario that rightly stops the game.
      if (!played.ok() && played == copied && !IsGameLost(played)) break;
      played.Update(copied);
      RETURN_IF_ERROR(played);
    }
    return absl::OkStatus();
  }

  Bench& bench_;
  const Game& game_;
  const Game& elsewhere_;
  const World& world_;
};

// Edits that change the state of Init should change it as a patch too.
absl::Status FindEmptyPatch(Bench& bench, const Game& game) {
  bench.Reach(0);
  bench.Begin("on trying a patch");
  ASSIGN_OR_RETURN(const auto world, game.Init(bench.revision(), {}));
  ASSIGN_OR_RETURN(const RevisionPtr edited,
                   WithDynamicEdits(bench, game, *world));
  ASSIGN_OR_RETURN(const auto patched, Patched(world->Clone(), edited));
  ASSIGN_OR_RETURN(const auto effect, CompareWorlds(*world, *patched));
  if (effect) return absl::OkStatus();
  ASSIGN_OR_RETURN(const auto wanted, game.Init(edited, {}));
  ASSIGN_OR_RETURN(const auto mismatch, CompareWorlds(*wanted, *patched));
  bench.Differs(Rule::kEmptyPatch, 0, mismatch,
                {"from Init of an edited map",
                 "after a patch to that map, which changes nothing"});
  return absl::OkStatus();
}

}  // namespace

Summary CheckPatch(Bench& bench) {
  ASSIGN_OR_RETURN(const Game* game, bench.FreshGame());
  ASSIGN_OR_RETURN(const Game* elsewhere, bench.FreshGame());
  ASSIGN_OR_RETURN(const ReferenceRun reference,
                   ReferenceRun::Record(bench, *game));
  ASSIGN_OR_RETURN(const RevisionPtr renumbered,
                   WithOtherNumbers(bench.revision(), *game, bench.dice()));
  ASSIGN_OR_RETURN(const auto world, game->Init(bench.revision(), {}));
  // A patch may spoil what a world shares, and show only later.
  const auto play_on = [&](Tick to) {
    bench.Begin("");
    return reference
        .Departs(*world, to, {}, Rule::kPatchSpills,
                 {"when played alone", "after other worlds were patched"})
        .status();
  };
  const std::vector<Tick> ticks = bench.SampleTicks(kPatchesChecked);
  for (const Tick tick : ticks) {
    RETURN_IF_ERROR(play_on(tick));
    if (!bench.findings().empty()) return "";
    bench.Reach(tick);
    RETURN_IF_ERROR(
        PatchCheck(bench, *game, *elsewhere, *world).Run(renumbered));
    if (!bench.findings().empty()) return "";
  }
  RETURN_IF_ERROR(play_on(bench.end_tick()));
  if (bench.findings().empty()) RETURN_IF_ERROR(FindEmptyPatch(bench, *game));
  return fmt::format("Patch is pure, at {}",
                     Counted(ticks.size(), "tick", "ticks"));
}

}  // namespace retake::conformance
