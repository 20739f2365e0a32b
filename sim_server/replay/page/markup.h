#ifndef SIM_SERVER_REPLAY_PAGE_MARKUP_H_
#define SIM_SERVER_REPLAY_PAGE_MARKUP_H_

#include <string>
#include <string_view>

#include "retake/v1/verdict.pb.h"

namespace retake {

// The HTML around `data`, which is a Report of web/data.d.ts in JSON. The
// verdicts also stand in a plain table, for where scripts are forbidden.
std::string PageMarkup(const v1::Verdicts& verdicts, std::string_view data);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_PAGE_MARKUP_H_
