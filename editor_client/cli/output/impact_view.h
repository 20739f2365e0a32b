#ifndef EDITOR_CLIENT_CLI_OUTPUT_IMPACT_VIEW_H_
#define EDITOR_CLIENT_CLI_OUTPUT_IMPACT_VIEW_H_

#include <cstdint>
#include <string_view>

#include "editor_client/cli/output/output.h"
#include "retake/v1/impact.pb.h"
#include "retake/v1/session.pb.h"

namespace retake::cli {

// What the edits changed in one take, and what to do about it.
Output ShowImpact(const v1::ImpactReport& report, uint32_t tick_ms);

// Which takes the edits changed, and how.
Output ShowImpacts(const v1::ImpactReports& reports, uint32_t tick_ms);

// Which takes a new build of the game changed, and how.
Output ShowReload(const v1::ImpactReports& reports,
                  const v1::SessionStatus& status);

// How the take `after` differs from the take `before`.
Output ShowComparison(const v1::ImpactReport& report, std::string_view before,
                      std::string_view after, uint32_t tick_ms);

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_OUTPUT_IMPACT_VIEW_H_
