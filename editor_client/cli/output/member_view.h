#ifndef EDITOR_CLIENT_CLI_OUTPUT_MEMBER_VIEW_H_
#define EDITOR_CLIENT_CLI_OUTPUT_MEMBER_VIEW_H_

#include <cstdint>
#include <string>

#include "editor_client/cli/output/output.h"
#include "retake/v1/sharing.pb.h"
#include "retake/v1/timeline.pb.h"

// Who is in a session, and what they have done.

namespace retake::cli {

// The user's command line. Empty if the session does not list it.
const v1::Member& OwnMember(const v1::SessionStatus& status);

// In the local time zone, from milliseconds since 1970.
std::string DateAndTime(int64_t time_ms);
std::string TimeOfDay(int64_t time_ms);

Output ShowMembers(const v1::SessionStatus& status);
Output ShowUndoHistory(const v1::UndoHistory& history);
Output ShowChanges(const v1::ChangeLog& log);

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_OUTPUT_MEMBER_VIEW_H_
