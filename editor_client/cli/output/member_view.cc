#include "editor_client/cli/output/member_view.h"

#include <fmt/format.h>

#include <vector>

#include "absl/time/time.h"
#include "common/json/writer.h"
#include "common/text.h"
#include "common/units.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/status_view.h"
#include "editor_client/cli/output/table.h"

namespace retake::cli {
namespace {

std::string LocalTime(const char* format, int64_t time_ms) {
  return absl::FormatTime(format, absl::FromUnixMillis(time_ms),
                          absl::LocalTimeZone());
}

std::string PlayheadOf(const v1::Member& member,
                       const v1::SessionStatus& status) {
  if (!IsTesting(status)) return "";
  return ClockTime(member.tick(), status.tick_ms()) +
         (member.detached() ? " (private)" : "");
}

std::string PresenceOf(const v1::Member& member) {
  if (member.watching()) return "watching";
  return member.client().empty() ? "command line" : "not watching";
}

}  // namespace

const v1::Member& OwnMember(const v1::SessionStatus& status) {
  for (const v1::Member& member : status.members()) {
    if (member.user() == status.user() && member.client().empty())
      return member;
  }
  return v1::Member::default_instance();
}

std::string DateAndTime(int64_t time_ms) {
  return LocalTime("%Y-%m-%d %H:%M:%S", time_ms);
}

std::string TimeOfDay(int64_t time_ms) {
  return LocalTime("%H:%M:%S", time_ms);
}

Output ShowMembers(const v1::SessionStatus& status) {
  Table table({{""},
               {"User"},
               {"Role"},
               {"Colour"},
               {"Client"},
               {"Playhead"},
               {"Looks at"},
               {"Selected", true},
               {"Doing"}});
  std::vector<std::string> members;
  for (const v1::Member& member : status.members()) {
    const v1::Vantage& target = member.camera().target();
    table.AddRow({&member == &OwnMember(status) ? "*" : "", member.user(),
                  EnumName(member.role()),
                  fmt::format("#{:06x}", member.colour()), PresenceOf(member),
                  PlayheadOf(member, status),
                  member.has_camera()
                      ? fmt::format("{:.0f},{:.0f}", target.x(), target.z())
                      : "",
                  std::to_string(member.selection_size()),
                  member.doing().empty() && !member.interaction().empty()
                      ? "editing"
                      : member.doing()});
    members.push_back(JsonOf(member));
  }
  return {members.empty() ? "Nobody is here.\n" : table.ToString(),
          JsonObject().Json("members", JsonArray(members)).Finish()};
}

Output ShowUndoHistory(const v1::UndoHistory& history) {
  Table table({{"When"}, {"By"}, {"Edit"}, {""}});
  for (const v1::UndoHistory::Entry& entry : history.entries()) {
    table.AddRow(
        {DateAndTime(entry.time_ms()), entry.author(),
         entry.label() + (entry.take().empty()
                              ? ""
                              : " (take " + Quoted(entry.take()) + ")"),
         entry.undone() ? "undone" : ""});
  }
  return {history.entries().empty() ? "Nothing to undo or redo.\n"
                                    : table.ToString(),
          JsonOf(history)};
}

Output ShowChanges(const v1::ChangeLog& log) {
  Table table(
      {{"No.", true}, {"When"}, {"Revision", true}, {"By"}, {"Change"}});
  for (const v1::ChangeLog::Entry& entry : log.entries()) {
    table.AddRow({std::to_string(entry.number()), DateAndTime(entry.time_ms()),
                  std::to_string(entry.revision()), entry.author(),
                  entry.text()});
  }
  return {log.entries().empty() ? "No changes.\n" : table.ToString(),
          JsonOf(log)};
}

}  // namespace retake::cli
