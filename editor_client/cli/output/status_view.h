#ifndef EDITOR_CLIENT_CLI_OUTPUT_STATUS_VIEW_H_
#define EDITOR_CLIENT_CLI_OUTPUT_STATUS_VIEW_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "common/units.h"
#include "editor_client/cli/output/output.h"
#include "retake/v1/timeline.pb.h"

namespace retake::cli {

// Whether the mode is one with a playhead.
bool IsTesting(const v1::SessionStatus& status);

// "0:45 (tick 450)".
std::string ClockAndTick(Tick tick, uint32_t tick_ms);

// Adds a line to `text` for each warning, and returns them all as JSON.
std::string ShowWarnings(const std::vector<std::string>& warnings,
                         std::string& text);

// Where a session stands, with its timeline, after a line about what was done.
absl::StatusOr<Output> ShowStatus(
    const absl::StatusOr<v1::SessionStatus>& status,
    std::string_view done = "");

// Parts of that, each printable and without a line break.
std::string Headline(const v1::SessionStatus& status);
std::string ModeLine(const v1::SessionStatus& status);
std::string PlayheadText(const v1::SessionStatus& status);
std::string FailureLine(const v1::Transition& failure);

// What the user may do now: in short, or with why not the rest.
std::string ActionLines(const v1::SessionStatus& status, bool with_reasons);

// One character for each of `cells` equal parts of a take. A cell shows its
// worst tick, so that no doubt is too short to see.
std::string TimelineCells(
    const google::protobuf::RepeatedPtrField<v1::Range>& ranges, size_t cells);

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_OUTPUT_STATUS_VIEW_H_
