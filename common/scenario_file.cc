#include "common/scenario_file.h"

#include "common/json/reader.h"
#include "common/json/writer.h"
#include "common/status.h"
#include "common/text.h"

namespace retake {

absl::StatusOr<v1::Scenario> ParseScenario(std::string_view bytes) {
  ASSIGN_OR_RETURN(const std::string text, DecodeText(bytes));
  const size_t start = text.find_first_not_of(" \t\r\n");
  if (start == std::string::npos) return BadInput("the file is empty");
  if (text[start] == '<') {
    return BadInput(
        "this is XML, not a scenario; convert a 0 A.D. map with `retake "
        "import-0ad`");
  }
  v1::Scenario scenario;
  const absl::Status parsed = FromJson(text, scenario);
  // A newer file may fail to parse, and its version explains that best.
  if (scenario.retake_scenario() > kScenarioVersion) {
    return BadInput(
        "scenario format {} is newer than this program's {}; upgrade Retake",
        scenario.retake_scenario(), kScenarioVersion);
  }
  RETURN_IF_ERROR(parsed);
  if (scenario.retake_scenario() == 0) {
    return BadInput(
        "not a Retake scenario: it lacks the key \"retake_scenario\": {}",
        kScenarioVersion);
  }
  return scenario;
}

std::string SerializeScenario(const v1::Scenario& scenario) {
  return ToJson(scenario, {.pretty = true}) + '\n';
}

}  // namespace retake
