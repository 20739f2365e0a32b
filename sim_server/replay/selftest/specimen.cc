#include "sim_server/replay/selftest/specimen.h"

#include <algorithm>
#include <utility>

#include "common/blank_scenario.h"
#include "common/files.h"
#include "common/limits.h"
#include "common/scenario_file.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/advance.h"
#include "sim_server/game/random_inputs.h"
#include "sim_server/game/random_values.h"
#include "sim_server/game/validation.h"
#include "sim_server/replay/playthrough.h"

namespace retake {
namespace {

constexpr uint32_t kUsualSpecimenMs = 60'000;
constexpr size_t kTicksPerOrder = 8;
constexpr size_t kOrdersPerIntervention = 5;

constexpr std::string_view kStandInName = "a made-up scenario";
constexpr uint32_t kStandInTiles = 32;
constexpr uint32_t kStandInEntities = 24;

// For a game with no examples: its templates, strewn over flat land.
absl::StatusOr<v1::Scenario> StandInScenario(const v1::GameInfo& info) {
  ASSIGN_OR_RETURN(v1::Scenario scenario, BlankScenario(kStandInTiles, 2));
  scenario.clear_uuid();
  auto& templates = *scenario.mutable_templates();
  templates = info.built_in().templates();
  std::vector<std::string> names = TemplatesPickedBy({}, scenario);
  std::erase_if(names, [&templates](const std::string& name) {
    return templates.at(name).kind() == v1::KIND_DECORATION;
  });
  if (names.empty()) {
    v1::Template& unit = templates[names.emplace_back("unit")];
    unit.set_kind(v1::KIND_UNIT);
    unit.set_health(100);
    unit.set_speed(2);
    unit.set_radius(1);
  }
  Dice dice(1);
  const double side = kStandInTiles * kTileMetres;
  for (uint32_t i = 0; i < kStandInEntities; ++i) {
    v1::Entity& entity =
        (*scenario.mutable_entities())[UuidFromName(std::to_string(i))];
    entity.set_template_(names[i / 2 % names.size()]);
    if (templates.at(entity.template_()).kind() != v1::KIND_FEATURE)
      entity.set_player(1 + i % 2);
    entity.set_x(dice.Between(0.1 * side, 0.9 * side));
    entity.set_z(dice.Between(0.1 * side, 0.9 * side));
    entity.set_angle(dice.Between(0, 359));
  }
  return scenario;
}

absl::StatusOr<Specimen> SpecimenOf(absl::StatusOr<v1::Scenario> scenario,
                                    const Game& game) {
  RETURN_IF_ERROR(scenario.status());
  // A random one would make every run another.
  if (scenario->uuid().empty()) scenario->set_uuid(UuidFromName("specimen"));
  ASSIGN_OR_RETURN(const RevisionPtr revision,
                   Admit(*std::move(scenario), game));
  return Specimen{
      revision, {}, kUsualSpecimenMs / game.info().rules().tick_ms()};
}

}  // namespace

absl::StatusOr<std::vector<std::string>> SpecimenChoice::ChosenExamples(
    const v1::GameInfo& info) const {
  std::vector<std::string> known;
  for (const v1::Example& example : info.examples()) {
    known.push_back(example.name());
  }
  for (const std::string& name : examples) {
    if (std::ranges::count(known, name) > 0) continue;
    return NotFound("there is no example named {}{}", Quoted(name),
                    Suggestion(name, known));
  }
  if (!files.empty() || !examples.empty()) return examples;
  if (known.empty()) known.emplace_back(kStandInName);
  return known;
}

absl::StatusOr<std::optional<Tick>> SpecimenChoice::ChosenEnd(
    uint32_t tick_ms) const {
  if (!ticks) return std::nullopt;
  const absl::StatusOr<Tick> parsed = ParseTime(*ticks, tick_ms);
  RETURN_IF_ERROR(At("--ticks", parsed.status()));
  if (*parsed > kMaxTakeMilliseconds / tick_ms)
    return BadInput("--ticks: that is past the limit of 24 hours a take");
  return *parsed;
}

absl::StatusOr<Specimen> ExampleSpecimen(const std::string& name,
                                         const Game& game) {
  if (game.info().examples().empty())
    return SpecimenOf(StandInScenario(game.info()), game);
  return SpecimenOf(game.Example(name), game);
}

absl::StatusOr<Specimen> ReadSpecimen(const std::string& file,
                                      const Game& game) {
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(file));
  if (!LooksLikeReplay(bytes)) return SpecimenOf(ParseScenario(bytes), game);
  ASSIGN_OR_RETURN(Replay replay, ParseReplay(bytes));
  ASSIGN_OR_RETURN(const RevisionPtr revision, AdmitReplay(replay, game));
  return Specimen{revision, std::move(replay.inputs), replay.end_tick(),
                  /*recorded=*/true};
}

absl::Status Improvise(const Game& game, uint64_t seed, Specimen& specimen,
                       const std::function<void(Tick)>& reached) {
  Dice dice(seed);
  RandomInputs random(game.info(), specimen.revision, dice.Next());
  ASSIGN_OR_RETURN(const auto world, game.Init(specimen.revision, {}));
  for (Tick tick = 0; tick < specimen.end_tick; ++tick) {
    if (reached) reached(tick);
    const auto add = [&]() -> v1::Input& {
      v1::Input& input = specimen.inputs.emplace_back();
      input.set_id(specimen.inputs.size());
      input.set_tick(tick);
      return input;
    };
    if (dice.OneIn(kTicksPerOrder)) {
      ASSIGN_OR_RETURN(const v1::Scene scene, world->Render());
      if (game.info().abilities().intervenes() &&
          dice.OneIn(kOrdersPerIntervention)) {
        *add().mutable_intervention() = random.Edit(scene);
      }
      // At times several share a tick.
      do {
        if (auto order = random.Order(scene))
          *add().mutable_order() = *std::move(order);
      } while (dice.OneIn(4));
    }
    RETURN_IF_ERROR(Advance(*world, tick + 1, specimen.inputs));
  }
  return absl::OkStatus();
}

}  // namespace retake
