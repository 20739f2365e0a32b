#include "editor_client/model/timeline/take_lanes.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "absl/hash/hash.h"

namespace retake::model {
namespace {

struct EventSort {
  v1::Event::Type type;
  Pin::Kind kind;
  TakeLanes::Lane lane;
  std::string_view name;
};

// clang-format off
constexpr auto kEventSorts = std::to_array<EventSort>({
    {v1::Event::TYPE_DEATH,         Pin::Kind::kDeath,      TakeLanes::kLosses, "Lost"},
    {v1::Event::TYPE_ORDER_SKIPPED, Pin::Kind::kSkipped,    TakeLanes::kLosses, "Order skipped"},
    {v1::Event::TYPE_TRIGGER,       Pin::Kind::kTrigger,    TakeLanes::kStory,  "Trigger"},
    {v1::Event::TYPE_OBJECTIVE,     Pin::Kind::kObjective,  TakeLanes::kStory,  "Objective"},
    {v1::Event::TYPE_MESSAGE,       Pin::Kind::kMessage,    TakeLanes::kStory,  "Message"},
    {v1::Event::TYPE_VICTORY,       Pin::Kind::kVictory,    TakeLanes::kStory,  "Victory"},
    {v1::Event::TYPE_DEFEAT,        Pin::Kind::kDefeat,     TakeLanes::kStory,  "Defeat"},
    {v1::Event::TYPE_CREATED,       Pin::Kind::kCreated,    TakeLanes::kGains,  "New"},
    {v1::Event::TYPE_RESEARCHED,    Pin::Kind::kResearched, TakeLanes::kGains,  "Researched"},
});
// clang-format on

std::string EventText(const v1::Event& event, std::string_view name) {
  std::string text(name);
  if (!event.subject().empty()) text += " " + event.subject();
  if (event.player() != 0) text += fmt::format(" (player {})", event.player());
  return event.text().empty() ? text : text + ": " + event.text();
}

// Calls `take` for each event from `from` to `to`, a page at a time.
absl::Status ReadEvents(const client::Client& server, Tick from, Tick to,
                        const std::function<void(const v1::Event&)>& take) {
  while (from <= to) {
    v1::EventsRequest request;
    request.mutable_ticks()->set_from(from);
    request.mutable_ticks()->set_to(to);
    ASSIGN_OR_RETURN(const v1::EventList page, server.ListEvents(request));
    if (page.events().empty()) break;
    const bool whole =
        page.total() == static_cast<uint64_t>(page.events_size());
    // A full page may break off within its last tick.
    from = whole ? to + 1 : std::max(page.events().rbegin()->tick(), from + 1);
    for (const v1::Event& event : page.events()) {
      if (event.tick() < from) take(event);
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Pin>> CheckpointPins(const client::Client& server) {
  ASSIGN_OR_RETURN(const v1::CheckpointList list, server.ListCheckpoints());
  std::vector<Pin> pins;
  for (const Tick tick : list.ticks()) {
    pins.push_back({tick, Pin::Kind::kCheckpoint, "Checkpoint"});
  }
  return pins;
}

absl::StatusOr<std::vector<Pin>> InputPins(const client::Client& server) {
  ASSIGN_OR_RETURN(const v1::InputListing listing, server.ListInputs());
  std::vector<Pin> pins;
  for (const v1::InputListing::Entry& entry : listing.inputs()) {
    const v1::Input& input = entry.input();
    pins.push_back(
        {input.tick(),
         input.has_order() ? Pin::Kind::kOrder : Pin::Kind::kIntervention,
         fmt::format("{} by {}: {}",
                     input.has_order() ? "Order" : "Intervention",
                     input.author(), entry.text()),
         input.id()});
  }
  return pins;
}

}  // namespace

std::vector<Cluster> Clusters(std::span<const Pin> pins, const TimeAxis& axis,
                              double pixels) {
  const auto step = static_cast<Tick>(
      std::ceil(pixels * axis.span() / (axis.right() - axis.left())));
  const auto from = [pins](Tick tick) {
    return std::ranges::lower_bound(pins, tick, {}, &Pin::tick);
  };
  std::vector<Cluster> clusters;
  auto begin = from(static_cast<Tick>(axis.first()) / step * step);
  while (begin != pins.end() && begin->tick <= axis.first() + axis.span()) {
    const auto end = from((begin->tick / step + 1) * step);
    clusters.emplace_back(begin, end);
    begin = end;
  }
  return clusters;
}

TakeLanes::TakeLanes(Editor& editor)
    : editor_(editor),
      checkpoints_(
          editor, StatesStamp,
          [this] { FetchWhole(kCheckpoints, checkpoints_, CheckpointPins); }),
      inputs_(editor, ChangeStamp,
              [this] { FetchWhole(kInputs, inputs_, InputPins); }),
      // Re-simulating accepted states changes their events, but no range.
      events_(
          editor,
          [&editor](const v1::SessionStatus& status) {
            return absl::HashOf(StatesStamp(status),
                                editor.remote.job().has_value());
          },
          [this] { FetchEvents(); }) {}

void TakeLanes::FetchWhole(
    Lane lane, Refresher& refresher,
    absl::StatusOr<std::vector<Pin>> (*ask)(const client::Client&)) {
  editor_.remote.Ask(
      "", ask, [this, lane, &refresher](absl::StatusOr<std::vector<Pin>> pins) {
        // It fails where there is no take, and so nothing to show.
        pins_[lane] = std::move(pins).value_or(std::vector<Pin>());
        changed.Emit();
        refresher.Finished();
      });
}

void TakeLanes::FetchEvents() {
  const v1::SessionStatus& now = editor_.session.status();
  // Play only adds to a take.
  const bool grown = now.mode() == v1::MODE_PLAY &&
                     events_of_.mode() == v1::MODE_PLAY &&
                     ChangeStamp(now) == ChangeStamp(events_of_);
  const auto ask = [from = grown ? events_of_.end_tick() + 1 : 0,
                    to = now.end_tick()](
                       const client::Client& server) -> absl::StatusOr<Pins> {
    Pins pins;
    RETURN_IF_ERROR(ReadEvents(server, from, to, [&](const v1::Event& event) {
      const auto* sort =
          std::ranges::find(kEventSorts, event.type(), &EventSort::type);
      if (sort == kEventSorts.end()) return;
      pins[sort->lane].push_back(
          {event.tick(), sort->kind, EventText(event, sort->name)});
    }));
    return pins;
  };
  editor_.remote.Ask("", ask, [this, grown, now](absl::StatusOr<Pins> pins) {
    events_of_ = pins.ok() ? now : v1::SessionStatus();
    for (const Lane lane : {kStory, kLosses, kGains}) {
      if (!grown) pins_[lane].clear();
      if (pins.ok()) {
        std::ranges::move((*pins)[lane], std::back_inserter(pins_[lane]));
      }
    }
    changed.Emit();
    events_.Finished();
  });
}

}  // namespace retake::model
