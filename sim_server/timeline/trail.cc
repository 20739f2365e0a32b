#include "sim_server/timeline/trail.h"

#include <algorithm>
#include <utility>

#include "common/contained.h"

namespace retake {
namespace {

// A longer move is a seek, which says nothing about the next.
constexpr Tick kLongestStepBack = 4;
constexpr Tick kTicksPerRun = 5;
constexpr Tick kWantedLead = 10;

}  // namespace

const World* Trail::Visit(const Segment& segment, Tick tick) {
  if (segment.id != segment_ || tick != playhead_) {
    const bool was_backing = backing_;
    const bool backs = segment.id == segment_ && tick < playhead_ &&
                       playhead_ - tick <= kLongestStepBack;
    if (!backs) Release();
    backing_ = backs;
    segment_ = segment.id;
    // If the playhead has caught up, finishing the run serves the next steps
    // too.
    bool more = was_backing;
    while (more && !states_.contains(tick)) more = Prefetch();
    states_.erase(states_.upper_bound(tick), states_.end());
    playhead_ = tick;
  }
  const auto found = states_.find(tick);
  return found != states_.end() ? found->second.get() : nullptr;
}

bool Trail::Prefetch() {
  const auto segment = segments_.all().find(segment_);
  if (!backing_ || segment == segments_.all().end()) return false;
  if (next_ == run_end_ && !BeginRun(segment->second)) return false;
  // Whoever asks for that tick will meet the error.
  backing_ = Contained([&] { return AddState(segment->second); }).ok();
  return backing_;
}

void Trail::Release() {
  scout_.Release();
  states_.clear();
  segment_ = 0;
  backing_ = false;
  next_ = run_end_ = 0;
}

bool Trail::BeginRun(const Segment& segment) {
  const Tick oldest =
      states_.empty() ? playhead_ : std::min(playhead_, states_.begin()->first);
  if (oldest <= segment.first_owned() || playhead_ - oldest >= kWantedLead)
    return false;
  run_end_ = oldest;
  next_ = oldest - std::min(kTicksPerRun, oldest - segment.first_owned());
  return true;
}

absl::Status Trail::AddState(const Segment& segment) {
  ASSIGN_OR_RETURN(const World* world, scout_.StateAt(segment, next_));
  ASSIGN_OR_RETURN(std::unique_ptr<World> copy, world->Clone());
  states_.try_emplace(next_++, std::move(copy));
  return absl::OkStatus();
}

}  // namespace retake
