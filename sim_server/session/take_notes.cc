#include "sim_server/session/take_notes.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "common/text.h"
#include "sim_server/game/query/expectation.h"
#include "sim_server/session/change_log.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/take_editing.h"
#include "sim_server/session/transport.h"

namespace retake {
namespace {

using Expectations = google::protobuf::RepeatedPtrField<std::string>;

constexpr size_t kLongestRemark = 4096;

absl::Status CheckMarkerLimits(int count, std::string_view note) {
  constexpr int kMostMarkers = 1000;
  if (count <= kMostMarkers && note.size() <= kLongestRemark)
    return absl::OkStatus();
  return BadInput(
      "a take has at most {} markers, with notes of at most {} bytes",
      kMostMarkers, kLongestRemark);
}

absl::Status CheckNoteLimits(std::string_view note,
                             const Expectations& expectations) {
  constexpr size_t kLongestNote = 65'536;
  constexpr int kMostExpectations = 256;
  if (note.size() > kLongestNote) {
    return BadInput("a take's note has at most {} bytes", kLongestNote);
  }
  const auto too_long = [](const std::string& text) {
    return text.size() > kLongestRemark;
  };
  if (expectations.size() > kMostExpectations ||
      std::ranges::any_of(expectations, too_long)) {
    return BadInput("a take has at most {} expectations, of at most {} bytes",
                    kMostExpectations, kLongestRemark);
  }
  return absl::OkStatus();
}

void EraseMarker(std::string_view name, v1::StoredTake& take) {
  auto& markers = *take.mutable_markers();
  const auto found = std::ranges::find(markers, name, &v1::Marker::name);
  if (found != markers.end()) markers.erase(found);
}

absl::Status CheckMarker(const Workspace& space,
                         const v1::MarkerRequest& request) {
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
  RETURN_IF_ERROR(
      CheckMarkerLimits(markers.size() + (exists ? 0 : 1), request.note()));
  return CheckWithinTake(space, request.tick());
}

absl::Status RemoveExpectation(const std::string& text, Expectations& all) {
  const auto found = std::ranges::find(all, text);
  if (found == all.end()) {
    return NotFound(
        "the take has no expectation {}{}", Quoted(text),
        Suggestion(text, std::vector<std::string>(all.begin(), all.end())));
  }
  all.erase(found);
  return absl::OkStatus();
}

}  // namespace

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

absl::Status SetNotes(Workspace& space, const v1::NotesRequest& request) {
  RETURN_IF_ERROR(CheckAllowed(v1::ACTION_ORGANISE, space));
  RETURN_IF_ERROR(CheckHasTake(space));
  RETURN_IF_ERROR(CheckNoteLimits(request.note(), request.add_expectations()));
  const Take& take = space.take();
  Expectations expectations = take.record.expectations();
  for (const std::string& text : request.remove_expectations()) {
    RETURN_IF_ERROR(RemoveExpectation(text, expectations));
  }
  for (const std::string& text : request.add_expectations()) {
    RETURN_IF_ERROR(At("the expectation " + Quoted(text),
                       query::CheckExpectationSyntax(text)));
    if (std::ranges::count(expectations, text) == 0) *expectations.Add() = text;
  }
  RETURN_IF_ERROR(CheckNoteLimits("", expectations));
  const std::string name = Quoted(take.record.name());
  if (request.has_note() && request.note() != take.record.note()) {
    LogChange(space, "change the note of " + name);
  }
  if (!std::ranges::equal(expectations, take.record.expectations())) {
    LogChange(space, "change the expectations of " + name);
  }
  space.timeline.takes().Change(take, [&](v1::StoredTake& record) {
    if (request.has_note()) record.set_note(request.note());
    record.mutable_expectations()->Swap(&expectations);
  });
  return absl::OkStatus();
}

absl::Status CheckNotesOf(const v1::ReplayHeader& header) {
  for (const v1::Marker& marker : header.markers()) {
    RETURN_IF_ERROR(CheckLabel("marker", marker.name()));
    RETURN_IF_ERROR(CheckMarkerLimits(header.markers_size(), marker.note()));
  }
  return CheckNoteLimits(header.note(), header.expectations());
}

}  // namespace retake
