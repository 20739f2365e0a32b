#include "sim_server/replay/expect/edited_scenario.h"

#include "common/files.h"
#include "common/scenario_file.h"
#include "common/status.h"
#include "sim_server/game/validation.h"

namespace retake {

absl::StatusOr<v1::Scenario> ReadScenarioFile(const std::string& file) {
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(file));
  absl::StatusOr<v1::Scenario> scenario = ParseScenario(bytes);
  RETURN_IF_ERROR(At(file, scenario.status()));
  return scenario;
}

absl::StatusOr<v1::Scenario> ReadEditedScenario(const std::string& file,
                                                const ChildOptions& options,
                                                const GameMaker& make_game) {
  ASSIGN_OR_RETURN(v1::Scenario scenario, ReadScenarioFile(file));
  const auto admit = [&](const TickReporter&) -> absl::StatusOr<std::string> {
    ASSIGN_OR_RETURN(const auto game, make_game());
    RETURN_IF_ERROR(Admit(scenario, *game).status());
    return "";
  };
  ASSIGN_OR_RETURN(const ChildResult child, RunInChild(options, admit));
  RETURN_IF_ERROR(At(file, child.output.status()));
  return scenario;
}

}  // namespace retake
