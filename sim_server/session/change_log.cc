#include "sim_server/session/change_log.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/time/clock.h"

namespace retake {
namespace {

constexpr uint64_t kChangesKept = 10'000;
constexpr size_t kPathsLogged = 8;

std::string ChangeKey(uint64_t number) {
  return StoreKey("change", number % kChangesKept);
}

}  // namespace

void LogChange(Workspace& space, std::string text, uint64_t revision) {
  v1::ChangeLog::Entry entry;
  entry.set_number(space.record.last_change() + 1);
  entry.set_time_ms(absl::ToUnixMillis(absl::Now()));
  entry.set_author(space.caller.user());
  entry.set_text(std::move(text));
  entry.set_revision(space.document.number());
  if (revision != 0) {
    std::set<std::string> paths;
    for (const v1::Change& change : space.document.Making(revision).changes()) {
      paths.insert(change.path().empty() ? "terrain" : change.path());
      if (paths.size() == kPathsLogged) break;
    }
    entry.mutable_paths()->Add(paths.begin(), paths.end());
  }
  space.record.set_last_change(entry.number());
  space.record.set_changed_ms(entry.time_ms());
  space.journal.Note(ChangeKey(entry.number()), entry);
}

void RestoreChanges(Workspace& space, const v1::ChangeLog& log) {
  for (const v1::ChangeLog::Entry& entry : log.entries()) {
    space.journal.Note(ChangeKey(entry.number()), entry);
  }
}

absl::StatusOr<v1::ChangeLog> ListChanges(const Workspace& space,
                                          const v1::ChangesRequest& request) {
  const uint64_t last = space.record.last_change();
  const uint64_t most = request.limit() == 0
                            ? kChangesKept
                            : std::min<uint64_t>(request.limit(), kChangesKept);
  const uint64_t after =
      request.has_after()
          ? std::clamp(request.after(), last - std::min(last, kChangesKept),
                       last)
          : last - std::min(last, most);
  v1::ChangeLog log;
  for (uint64_t number = after + 1;
       number <= last && std::cmp_less(log.entries_size(), most); ++number) {
    ASSIGN_OR_RETURN(
        auto entry, space.journal.Get<v1::ChangeLog::Entry>(ChangeKey(number)));
    // A session that was too damaged to load has lost them.
    if (entry) *log.add_entries() = *std::move(entry);
  }
  return log;
}

}  // namespace retake
