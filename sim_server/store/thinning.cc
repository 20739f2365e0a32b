#include "sim_server/store/thinning.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <queue>
#include <tuple>

namespace retake {
namespace {

// At a pin a gap counts 31 times; 600 ticks away, about three times.
constexpr double kPinPull = 1200;
constexpr double kPinRadius = 40;
// The cache does not know how far a segment runs on past its last checkpoint.
constexpr double kTailWeight = 4;
constexpr uint32_t kNoSlot = std::numeric_limits<uint32_t>::max();

// All of one rank go before any of the next.
enum class Rank { kOrdinary, kFirstOfSegment, kServesPin };

struct Loss {
  // NOLINTNEXTLINE(modernize-use-nullptr): it misreads the generated code.
  auto operator<=>(const Loss&) const = default;

  Rank rank;
  double gap;
};

// One segment's remaining checkpoints, as a linked list.
class Coverage {
 public:
  Coverage(uint64_t segment, std::span<const CheckpointInfo> checkpoints,
           std::span<const Tick> pins)
      : segment_(segment), all_(checkpoints), pins_(pins), slots_(all_.size()) {
    for (uint32_t i = 0; i < size(); ++i) {
      if (i > 0) slots_[i].previous = i - 1;
      if (i + 1 < size()) slots_[i].next = i + 1;
      if (KeyframeOf(i) != i) ++slots_[KeyframeOf(i)].dependants;
    }
  }

  uint64_t segment() const { return segment_; }
  uint32_t size() const { return static_cast<uint32_t>(all_.size()); }
  const CheckpointInfo& at(uint32_t i) const { return all_[i]; }
  bool IsNeeded(uint32_t i) const { return slots_[i].dependants > 0; }

  uint32_t KeyframeOf(uint32_t i) const {
    const auto found = std::ranges::lower_bound(all_, all_[i].keyframe, {},
                                                &CheckpointInfo::tick);
    return static_cast<uint32_t>(found - all_.begin());
  }

  // It never falls as other checkpoints go.
  Loss LossOf(uint32_t i) const {
    const Slot& slot = slots_[i];
    const bool first = slot.previous == kNoSlot;
    const bool last = slot.next == kNoSlot;
    const Tick from = first ? all_.front().tick : all_[slot.previous].tick;
    const Tick to = last ? all_.back().tick : all_[slot.next].tick;
    const double gap =
        (to - from) * (last ? kTailWeight : 1) * GapWeight(pins_, all_[i].tick);
    const auto pin = std::ranges::lower_bound(pins_, all_[i].tick);
    if (pin != pins_.end() && (last || *pin < to)) {
      return {Rank::kServesPin, gap};
    }
    return {first ? Rank::kFirstOfSegment : Rank::kOrdinary, gap};
  }

  void Remove(uint32_t i) {
    const Slot& slot = slots_[i];
    if (slot.previous != kNoSlot) slots_[slot.previous].next = slot.next;
    if (slot.next != kNoSlot) slots_[slot.next].previous = slot.previous;
    if (KeyframeOf(i) != i) --slots_[KeyframeOf(i)].dependants;
  }

 private:
  struct Slot {
    uint32_t previous = kNoSlot;
    uint32_t next = kNoSlot;
    uint32_t dependants = 0;
  };

  uint64_t segment_;
  std::span<const CheckpointInfo> all_;
  std::span<const Tick> pins_;
  std::vector<Slot> slots_;
};

}  // namespace

double GapWeight(std::span<const Tick> pins, Tick tick) {
  if (pins.empty()) return 1;
  const auto after = std::ranges::lower_bound(pins, tick);
  Tick distance = std::numeric_limits<Tick>::max();
  if (after != pins.end()) distance = *after - tick;
  if (after != pins.begin()) distance = std::min(distance, tick - after[-1]);
  return 1 + kPinPull / (distance + kPinRadius);
}

ThinningPlan PlanThinning(const CheckpointsBySegment& checkpoints,
                          const TicksBySegment& pins, uint64_t target) {
  // The loss when last looked at, the segment's index and the checkpoint's.
  using Candidate = std::tuple<Loss, size_t, uint32_t>;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue;
  std::vector<Coverage> segments;
  uint64_t bytes = 0;
  for (const auto& [segment, list] : checkpoints) {
    std::span<const Tick> its_pins;
    if (pins.contains(segment)) its_pins = pins.at(segment);
    const Coverage& coverage = segments.emplace_back(segment, list, its_pins);
    for (uint32_t i = 0; i < coverage.size(); ++i) {
      bytes += list[i].stored_bytes;
      if (coverage.IsNeeded(i)) continue;
      queue.emplace(coverage.LossOf(i), segments.size() - 1, i);
    }
  }

  ThinningPlan plan;
  while (bytes > target && !queue.empty()) {
    const auto [expected, index, i] = queue.top();
    queue.pop();
    Coverage& coverage = segments[index];
    if (const Loss loss = coverage.LossOf(i); loss > expected) {
      queue.emplace(loss, index, i);
      continue;
    }
    coverage.Remove(i);
    bytes -= coverage.at(i).stored_bytes;
    plan.removals[coverage.segment()].push_back(coverage.at(i).tick);
    if (expected.rank == Rank::kOrdinary) {
      plan.spacing = std::max(plan.spacing, expected.gap);
    }
    const uint32_t keyframe = coverage.KeyframeOf(i);
    if (keyframe != i && !coverage.IsNeeded(keyframe)) {
      queue.emplace(coverage.LossOf(keyframe), index, keyframe);
    }
  }
  for (auto& [segment, ticks] : plan.removals) std::ranges::sort(ticks);
  return plan;
}

}  // namespace retake
