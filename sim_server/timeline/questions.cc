#include "sim_server/timeline/questions.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "common/scene_lookup.h"
#include "common/status.h"
#include "sim_server/game/field_diff.h"
#include "sim_server/game/query/condition.h"

namespace retake {
namespace {

constexpr uint32_t kUsualAnswerLimit = 10'000;
constexpr Tick kUsualTrailSteps = 50;
constexpr Tick kMostTrailSteps = 100'000;
constexpr size_t kMostHistoryBytes = size_t{16} << 20;

uint32_t AnswerLimit(uint32_t asked) {
  return asked == 0 ? kUsualAnswerLimit : asked;
}

bool PassesFilters(const v1::Event& event, const v1::EventsRequest& request) {
  const auto mentions = [&request](const std::string& text) {
    return absl::AsciiStrToLower(text).find(
               absl::AsciiStrToLower(request.text())) != std::string::npos;
  };
  return (request.types().empty() ||
          std::ranges::count(request.types(), event.type()) > 0) &&
         (!request.has_player() || request.player() == event.player()) &&
         (request.entity() == 0 || request.entity() == event.entity()) &&
         (mentions(event.subject()) || mentions(event.text()));
}

}  // namespace

absl::StatusOr<v1::EventList> ListEvents(Inquiry& inquiry,
                                         const v1::EventsRequest& request) {
  const FrozenTake& take = inquiry.take();
  ASSIGN_OR_RETURN(const auto ticks, inquiry.Within(request.ticks()));
  RETURN_IF_ERROR(
      query::CheckPlayer(request.player(), take.today()->unlogged_statics()));
  ASSIGN_OR_RETURN(const auto events, take.Events(ticks.from, ticks.to));
  v1::EventList list;
  for (const v1::Event& event : events) {
    if (!PassesFilters(event, request)) continue;
    if (list.total() < AnswerLimit(request.limit())) *list.add_events() = event;
    list.set_total(list.total() + 1);
  }
  if (list.total() == 0 && request.entity() != 0) {
    RETURN_IF_ERROR(inquiry.Entity(Hex(request.entity())).status());
  }
  list.set_tick_status(take.StatusOf(ticks.from, ticks.to));
  return list;
}

absl::StatusOr<v1::FieldList> Inspect(Inquiry& inquiry,
                                      const v1::InspectRequest& request) {
  const Tick tick = request.has_tick() ? request.tick() : inquiry.playhead();
  ASSIGN_OR_RETURN(const auto states,
                   inquiry.Fields(request.name(), std::array{tick}));
  v1::FieldList list;
  list.set_tick(tick);
  list.mutable_fields()->Add(states[0].begin(), states[0].end());
  list.set_tick_status(inquiry.take().StatusOf(tick, tick));
  return list;
}

absl::StatusOr<v1::FieldHistory> GetFieldHistory(
    Inquiry& inquiry, const v1::FieldHistoryRequest& request) {
  ASSIGN_OR_RETURN(const auto ticks, inquiry.Within(request.ticks()));
  ASSIGN_OR_RETURN(const std::string name, inquiry.Field(request.name()));
  v1::FieldHistory history;
  std::optional<std::string> last;
  size_t bytes = 0;
  for (Tick tick = ticks.from; tick <= ticks.to; ++tick) {
    ASSIGN_OR_RETURN(const World* world, inquiry.WorldAt(tick));
    ASSIGN_OR_RETURN(auto value, query::FieldValue(*world, name));
    if (tick > ticks.from && value == last) continue;
    v1::FieldHistory::Entry& entry = *history.add_values();
    entry.set_tick(tick);
    if (value) entry.set_value(*value);
    last = std::move(value);
    bytes += entry.ByteSizeLong();
    if (bytes > kMostHistoryBytes) {
      return BadInput(
          "this history is too large to send; end the range before tick {}",
          tick);
    }
  }
  history.set_tick_status(inquiry.take().StatusOf(ticks.from, ticks.to));
  return history;
}

absl::StatusOr<v1::FindResponse> Find(Inquiry& inquiry,
                                      const v1::FindRequest& request) {
  ASSIGN_OR_RETURN(const auto ticks, inquiry.Within(request.ticks()));
  const query::Vocabulary vocabulary = {
      .statics = inquiry.take().today()->unlogged_statics(),
      .tick_ms = inquiry.tick_ms(),
      .events = [&] { return inquiry.Events(); },
      .entity = [&](std::string_view name) { return inquiry.Entity(name); },
      .field = [&](std::string_view name) { return inquiry.Field(name); }};
  ASSIGN_OR_RETURN(const query::Condition condition,
                   query::Compile(request.condition(), vocabulary));
  v1::FindResponse reply;
  for (Tick tick = ticks.from; tick <= ticks.to && !reply.has_tick(); ++tick) {
    ASSIGN_OR_RETURN(const World* world, inquiry.WorldAt(tick));
    query::Moment moment(*world, vocabulary.events);
    ASSIGN_OR_RETURN(const bool holds, condition(moment));
    if (holds) reply.set_tick(tick);
  }
  reply.set_tick_status(inquiry.take().StatusOf(
      ticks.from, reply.has_tick() ? reply.tick() : ticks.to));
  return reply;
}

absl::StatusOr<v1::TrailResponse> GetTrail(Inquiry& inquiry,
                                           const v1::TrailRequest& request) {
  ASSIGN_OR_RETURN(const auto ticks, inquiry.Within(request.ticks()));
  ASSIGN_OR_RETURN(const EntityId id, inquiry.Entity(Hex(request.entity())));
  // Sampling only its life keeps a short one from falling between samples.
  auto [first, last] = ticks;
  ASSIGN_OR_RETURN(const auto events, inquiry.Events());
  for (const v1::Event& event : events) {
    if (event.entity() != id || event.tick() == 0) continue;
    if (event.type() == v1::Event::TYPE_DEATH) {
      last = std::min(last, event.tick() - 1);
    } else if (event.type() == v1::Event::TYPE_CREATED) {
      first = std::max(first, event.tick());
    }
  }
  const Tick span = last - std::min(first, last);
  const Tick every =
      request.every() != 0
          ? request.every()
          : std::max<Tick>((span + kUsualTrailSteps - 1) / kUsualTrailSteps, 1);
  if (span / every > kMostTrailSteps) {
    return BadInput("a trail has at most {} samples; space them further apart",
                    kMostTrailSteps);
  }
  v1::TrailResponse reply;
  reply.mutable_trail()->set_entity(id);
  for (Tick tick = first; tick <= last;
       tick += std::max<Tick>(std::min(every, last - tick), 1)) {
    ASSIGN_OR_RETURN(const World* world, inquiry.WorldAt(tick));
    ASSIGN_OR_RETURN(const v1::Scene scene, world->Render());
    const std::optional<int> row = RowOf(scene.entities(), id);
    if (!row) continue;
    v1::Trail::Point& point = *reply.mutable_trail()->add_points();
    point.set_tick(tick);
    point.set_x(FromThousandths(scene.entities().x(*row)));
    point.set_z(FromThousandths(scene.entities().z(*row)));
  }
  reply.set_tick_status(inquiry.take().StatusOf(ticks.from, ticks.to));
  return reply;
}

absl::StatusOr<v1::DiffResponse> DiffTicks(Inquiry& inquiry,
                                           const v1::DiffRequest& request) {
  const std::array ticks = {request.before(), request.after()};
  ASSIGN_OR_RETURN(const auto states, inquiry.Fields(request.name(), ticks));
  v1::DiffResponse reply;
  for (const FieldDifference& found : DiffFields(states[0], states[1])) {
    reply.set_total(reply.total() + 1);
    if (reply.total() > AnswerLimit(request.limit())) continue;
    v1::DiffResponse::Difference& difference = *reply.add_differences();
    difference.set_name(found.name);
    if (found.left) difference.set_before(*found.left);
    if (found.right) difference.set_after(*found.right);
  }
  reply.set_tick_status(std::min(inquiry.take().StatusOf(ticks[0], ticks[0]),
                                 inquiry.take().StatusOf(ticks[1], ticks[1])));
  return reply;
}

}  // namespace retake
