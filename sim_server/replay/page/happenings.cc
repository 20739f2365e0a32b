#include "sim_server/replay/page/happenings.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/strings/str_replace.h"
#include "common/ids.h"
#include "common/json/writer.h"
#include "common/text.h"
#include "sim_server/game/describe.h"

namespace retake {
namespace {

constexpr uint64_t kTimelineBins = 150;
constexpr size_t kLongestHappening = 300;

enum class Lane { kInputs, kStory, kCreated, kDeaths, kSkipped };
constexpr std::array<std::string_view, 5> kLaneNames = {
    "Inputs", "Story", "Created", "Deaths", "Skipped"};

// One of `input` and `event` is set.
struct Happening {
  Tick tick;
  Lane lane;
  const v1::Input* input;
  const v1::Event* event;
};

Lane LaneOf(const v1::Event& event) {
  switch (event.type()) {
    case v1::Event::TYPE_CREATED:
      return Lane::kCreated;
    case v1::Event::TYPE_DEATH:
      return Lane::kDeaths;
    case v1::Event::TYPE_ORDER_SKIPPED:
      return Lane::kSkipped;
    default:
      return Lane::kStory;
  }
}

std::string OrderInBrief(const v1::Order& order) {
  const auto* action =
      v1::Order::descriptor()->FindFieldByNumber(order.action_case());
  if (action == nullptr) return "";
  const std::string detail = absl::StrReplaceAll(
      FieldToJson(order, *action),
      {{"\"", ""}, {"{", ""}, {"}", ""}, {":", " "}, {",", ", "}});
  return fmt::format("{}: {} {}",
                     Counted(order.entities_size(), "entity", "entities"),
                     action->name(), detail);
}

JsonValue HappeningRow(const Happening& happening) {
  const auto row = [&](std::string_view type, uint32_t player,
                       const std::string& text, EntityId entity) {
    return JsonValue{{"tick", happening.tick},
                     {"lane", static_cast<int>(happening.lane)},
                     {"type", type},
                     {"player", player},
                     {"text", text.size() > kLongestHappening
                                  ? text.substr(0, kLongestHappening) + "..."
                                  : text},
                     {"entity", entity == 0 ? "" : Hex(entity)}};
  };
  if (const v1::Event* event = happening.event) {
    const bool both = !event->subject().empty() && !event->text().empty();
    return row(EnumName(event->type()), event->player(),
               event->subject() + (both ? ": " : "") + event->text(),
               event->entity());
  }
  if (happening.input->has_intervention()) {
    return row("intervention", 0, Describe(happening.input->intervention()), 0);
  }
  const v1::Order& order = happening.input->order();
  return row("order", order.player(), OrderInBrief(order),
             order.entities_size() == 1 ? order.entities(0) : 0);
}

JsonValue TimelineLanes(std::span<const Happening> all, Tick end_tick) {
  JsonValue lanes = JsonValue::array();
  for (size_t lane = 0; lane < kLaneNames.size(); ++lane) {
    std::vector<uint32_t> bins(kTimelineBins);
    for (const Happening& happening : all) {
      if (happening.lane != static_cast<Lane>(lane)) continue;
      const uint64_t bin =
          happening.tick * kTimelineBins / std::max<Tick>(end_tick, 1);
      ++bins[std::min(bin, kTimelineBins - 1)];
    }
    lanes.push_back({{"name", kLaneNames[lane]}, {"bins", bins}});
  }
  return lanes;
}

// The story may take half of the places. Nearness decides on the rest.
void KeepMostTelling(std::vector<Happening>& all,
                     const HappeningsWanted& wanted) {
  std::ranges::stable_sort(all, {}, [&](const Happening& happening) {
    return std::abs(int64_t{happening.tick} - wanted.around);
  });
  size_t story_places = wanted.most / 2;
  std::vector<Happening> kept;
  std::vector<Happening> others;
  for (const Happening& happening : all) {
    const bool first = happening.lane == Lane::kStory && story_places > 0;
    story_places -= first ? 1 : 0;
    (first ? kept : others).push_back(happening);
  }
  kept.insert(kept.end(), others.begin(), others.end());
  kept.resize(std::min(kept.size(), wanted.most));
  // A tick's events come from the step to it, and so before its inputs.
  std::ranges::sort(kept, {}, [](const Happening& happening) {
    return std::tuple(happening.tick, happening.input, happening.event);
  });
  all = std::move(kept);
}

}  // namespace

JsonValue Happenings(std::span<const v1::Input> inputs,
                     std::span<const v1::Event> events,
                     const HappeningsWanted& wanted) {
  std::vector<Happening> all;
  for (const v1::Input& input : inputs) {
    if (input.has_view()) continue;
    all.push_back({input.tick(), Lane::kInputs, &input, nullptr});
  }
  for (const v1::Event& event : events) {
    all.push_back({event.tick(), LaneOf(event), nullptr, &event});
  }
  JsonValue happenings = {{"total", all.size()},
                          {"lanes", TimelineLanes(all, wanted.end_tick)},
                          {"rows", JsonValue::array()}};
  KeepMostTelling(all, wanted);
  for (const Happening& happening : all) {
    happenings["rows"].push_back(HappeningRow(happening));
  }
  return happenings;
}

}  // namespace retake
