// Takes SpiderMonkey's place in a core built with RETAKE_JAVASCRIPT off.

#include "common/status.h"
#include "sim_server/rts/script/engine.h"

namespace retake::rts::javascript {

absl::Status CheckSyntax(std::string_view /*source*/) {
  return Unavailable("this build has no JavaScript");
}

absl::StatusOr<Outcome> Run(const Request& request, Host& /*host*/) {
  return CheckSyntax(request.source);
}

}  // namespace retake::rts::javascript
