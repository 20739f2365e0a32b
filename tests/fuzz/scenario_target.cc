// Scenario files.

#include <map>

#include "common/camera_path.h"
#include "common/scenario_file.h"
#include "editor_client/zero_ad/export/export.h"
#include "sim_server/document/lint.h"
#include "sim_server/game/validation.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/rules.h"
#include "tests/fuzz/target.h"
#include "tests/fuzz/village.h"
#include "tests/support/temp_dir.h"

namespace retake::fuzz {
namespace {

// An example on the village's land, with one object of each kind and owner.
v1::Scenario Miniature(v1::Scenario example) {
  const double scale = static_cast<double>(Village().terrain().tiles()) /
                       example.terrain().tiles();
  *example.mutable_terrain() = Village().terrain();
  example.clear_templates();
  example.clear_civilisations();
  example.clear_nonentities();
  const std::map<std::string, v1::Entity> entities(example.entities().begin(),
                                                   example.entities().end());
  example.clear_entities();
  std::map<std::pair<std::string, uint32_t>, int> counts;
  for (const auto& [uuid, entity] : entities) {
    if (++counts[{entity.template_(), entity.player()}] > 1) continue;
    v1::Entity& kept = (*example.mutable_entities())[uuid] = entity;
    kept.set_x(entity.x() * scale);
    kept.set_z(entity.z() * scale);
  }
  for (auto& [name, trigger] : *example.mutable_triggers()) {
    for (v1::Effect& effect : *trigger.mutable_effects()) {
      if (effect.has_script()) effect.mutable_message()->set_text(name);
    }
  }
  return example;
}

std::vector<std::string> ScenarioSeeds() {
  std::vector<std::string> seeds = {SerializeScenario(Village())};
  for (const char* name : {"river-crossing", "skirmish"}) {
    seeds.push_back(SerializeScenario(
        Miniature(Need(BoundedGame().Example(name), "the example exists"))));
  }
  return seeds;
}

void MutateScenario(std::string& input, Mutator& mutator) {
  if (mutator.dice().OneIn(4)) return mutator.Text(input);
  absl::StatusOr<v1::Scenario> scenario = ParseScenario(input);
  if (!scenario.ok()) scenario = Village();
  mutator.Fields(*scenario);
  input = SerializeScenario(*scenario);
}

bool RunScenario(const std::string& input) {
  absl::StatusOr<v1::Scenario> scenario = ParseScenario(input);
  if (!Accepted(scenario)) return false;
  // The command line exports a file that no server has validated.
  const uint64_t turn = HashBytes(input) % 8;
  if (turn == 0 && scenario->terrain().tiles() <= 64) {
    const TempDir folder;
    Accepted(zero_ad::ExportMap(*scenario, {folder.path() / "map.xml", {}}));
  }
  // A random one would make runs differ.
  if (scenario->uuid().empty()) scenario->set_uuid(Village().uuid());
  const auto revision = Admit(*scenario, BoundedGame());
  if (!Accepted(revision)) return false;

  if (turn == 1)
    Need(Lint(*revision, BoundedGame()), "lint takes any scenario");
  if (turn > 5) ExerciseFile(**revision);
  for (const auto& [name, flight] : scenario->cinematics()) {
    if (flight.keys().empty()) continue;
    Need(std::isfinite(CameraAt(flight, LengthOf(flight) / 3).position().x()),
         "a camera stays somewhere");
  }
  const auto world =
      Need(BoundedGame().Init(*revision, {}), "a valid scenario starts");
  ExerciseWorld(*world, *revision, 12);
  return true;
}

}  // namespace

Target ScenarioTarget() {
  return {"scenario", ScenarioSeeds, VillageSample, MutateScenario,
          RunScenario};
}

}  // namespace retake::fuzz
