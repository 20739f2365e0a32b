#include "sim_server/session/take_editing.h"

#include <algorithm>
#include <utility>

#include "common/error_detail.h"
#include "common/text.h"
#include "sim_server/session/change_log.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/opening.h"
#include "sim_server/session/transport.h"

namespace retake {
namespace {

absl::Status CheckLabel(std::string_view what, std::string_view name) {
  constexpr size_t kLongest = 128;
  if (!name.empty() && name.size() <= kLongest) return absl::OkStatus();
  return BadInput("the name of a {} has 1 to {} bytes", what, kLongest);
}

absl::Status CheckFreeName(const TakeTable& takes, std::string_view name) {
  RETURN_IF_ERROR(CheckLabel("take", name));
  if (!takes.Named(name).ok()) return absl::OkStatus();
  return BadInput("there is a take {} already", Quoted(name));
}

void EraseMarker(std::string_view name, v1::StoredTake& take) {
  auto& markers = *take.mutable_markers();
  const auto found = std::ranges::find(markers, name, &v1::Marker::name);
  if (found != markers.end()) markers.erase(found);
}

absl::Status CheckMarker(const Workspace& space,
                         const v1::MarkerRequest& request) {
  constexpr size_t kLongestNote = 4096;
  constexpr int kMostMarkers = 1000;
  const auto& markers = space.take().record.markers();
  std::vector<std::string> known;
  for (const v1::Marker& marker : markers) known.push_back(marker.name());
  const bool exists = std::ranges::count(known, request.name()) > 0;
  if (request.remove()) {
    if (exists) return absl::OkStatus();
    return NotFound("the take has no marker {}{}", Quoted(request.name()),
                    Suggestion(request.name(), known));
  }
  RETURN_IF_ERROR(CheckLabel("marker", request.name()));
  if (ParseTime(request.name(), space.tick_ms()).ok()) {
    return BadInput("a marker named {} could not be told from a time",
                    Quoted(request.name()));
  }
  if (request.note().size() > kLongestNote ||
      (!exists && markers.size() >= kMostMarkers)) {
    return BadInput(
        "a take has at most {} markers, with notes of at most {} bytes",
        kMostMarkers, kLongestNote);
  }
  return CheckWithinTake(space, request.tick());
}

}  // namespace

absl::Status CheckHasTake(const Workspace& space) {
  if (space.record.take() != 0) return absl::OkStatus();
  return Refused(
      "there is no take yet; start a test first (`retake mode paused`)");
}

absl::Status ForkTake(Workspace& space, const v1::ForkRequest& request) {
  TakeTable& takes = space.timeline.takes();
  RETURN_IF_ERROR(CheckAllowed(v1::ACTION_FORK, space));
  if (!request.name().empty())
    RETURN_IF_ERROR(CheckFreeName(takes, request.name()));
  const Tick tick = request.has_tick() ? request.tick() : space.tick();
  RETURN_IF_ERROR(CheckWithinTake(space, tick));
  const Take& fork = space.timeline.Fork(space.take(), tick);
  if (!request.name().empty()) {
    takes.Change(
        fork, [&](v1::StoredTake& record) { record.set_name(request.name()); });
  }
  LogChange(space, fmt::format("fork the take {} at {}",
                               Quoted(fork.record.name()), space.When(tick)));
  return ShowTake(space, fork, tick);
}

absl::Status RenameTake(Workspace& space,
                        const v1::RenameTakeRequest& request) {
  RETURN_IF_ERROR(CheckAllowed(v1::ACTION_ORGANISE, space));
  TakeTable& takes = space.timeline.takes();
  ASSIGN_OR_RETURN(const Take* take, takes.Named(request.name()));
  if (request.name() == request.new_name()) return absl::OkStatus();
  RETURN_IF_ERROR(CheckFreeName(takes, request.new_name()));
  takes.Change(*take, [&](v1::StoredTake& record) {
    record.set_name(request.new_name());
  });
  LogChange(space,
            fmt::format("rename the take {} to {}", Quoted(request.name()),
                        Quoted(request.new_name())));
  return absl::OkStatus();
}

absl::Status DeleteTake(Workspace& space,
                        const v1::DeleteTakeRequest& request) {
  RETURN_IF_ERROR(CheckAllowed(v1::ACTION_ORGANISE, space));
  TakeTable& takes = space.timeline.takes();
  ASSIGN_OR_RETURN(const Take* take, takes.Named(request.name()));
  const uint64_t id = take->id();
  if (id == space.record.take() && IsTest(space.mode())) {
    return Refused(
        "the test is showing {}; switch to another take, or stop, first",
        Quoted(request.name()));
  }
  if (take->unsaved() && !request.force()) {
    return UnsavedWork(Refused(
        "no file holds the inputs or markers of {}, and deleting cannot be "
        "undone; "
        "export it first, or use --force",
        Quoted(request.name())));
  }
  RETURN_IF_ERROR(CheckMayDiscard(space, *take));
  LogChange(space, fmt::format("delete the take {}", Quoted(request.name())));
  takes.Delete(*take);
  space.checks.erase(id);
  space.history.ForgetIf([id](const v1::StoredAction& action) {
    return action.take() == id && action.revision() == 0;
  });
  if (id == space.record.take()) {
    space.record.set_take(takes.all().empty() ? 0
                                              : takes.all().rbegin()->first);
  }
  return absl::OkStatus();
}

absl::Status SetMarker(Workspace& space, const v1::MarkerRequest& request) {
  RETURN_IF_ERROR(CheckAllowed(v1::ACTION_ORGANISE, space));
  RETURN_IF_ERROR(CheckHasTake(space));
  RETURN_IF_ERROR(CheckMarker(space, request));
  LogChange(space,
            fmt::format("{} the marker {}", request.remove() ? "remove" : "set",
                        Quoted(request.name())));
  space.timeline.takes().Change(space.take(), [&](v1::StoredTake& record) {
    if (request.remove()) return EraseMarker(request.name(), record);
    v1::Marker marker;
    marker.set_name(request.name());
    marker.set_tick(request.has_tick() ? request.tick() : space.playhead());
    marker.set_author(request.caller().user());
    marker.set_note(request.note());
    PutMarker(std::move(marker), record);
  });
  return absl::OkStatus();
}

void PutMarker(v1::Marker marker, v1::StoredTake& take) {
  EraseMarker(marker.name(), take);
  auto& markers = *take.mutable_markers();
  markers.Add(std::move(marker));
  std::stable_sort(markers.pointer_begin(), markers.pointer_end(),
                   [](const v1::Marker* a, const v1::Marker* b) {
                     return a->tick() < b->tick();
                   });
}

}  // namespace retake
