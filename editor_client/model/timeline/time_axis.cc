#include "editor_client/model/timeline/time_axis.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace retake::model {
namespace {

constexpr auto kWholeSeconds = std::to_array<double>(
    {30, 45, 60, 90, 120, 180, 240, 300, 450, 600, 900, 1200, 1800, 2700});
constexpr auto kStepSeconds = std::to_array<double>(
    {0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800});
constexpr double kFewestTicksShown = 20;

// Up to the next rung or, above the ladder, to whole hours.
double RoundUpTicks(double ticks, std::span<const double> ladder,
                    uint32_t tick_ms) {
  const double seconds = ticks * tick_ms / 1000;
  const auto rung = std::ranges::lower_bound(ladder, seconds);
  const double round =
      rung != ladder.end() ? *rung : std::ceil(seconds / 3600) * 3600;
  return std::max(1.0, std::round(round * 1000 / tick_ms));
}

}  // namespace

void TimeAxis::SetRoom(double left, double width) {
  left_ = left;
  width_ = std::max(width, 1.0);
}

void TimeAxis::SetTake(Tick end, uint32_t tick_ms) {
  const bool was_fitted = fitted();
  end_ = end;
  tick_ms_ = std::max(tick_ms, 1U);
  whole_ = RoundUpTicks(end, kWholeSeconds, tick_ms_);
  Show(first_, was_fitted ? whole_ : span_);
}

Tick TimeAxis::TickAt(double x) const {
  return static_cast<Tick>(std::clamp<double>(
      std::round(first_ + (x - left_) * span_ / width_), 0, end_));
}

Tick TimeAxis::RoundStep(double pixels) const {
  return static_cast<Tick>(
      RoundUpTicks(pixels * span_ / width_, kStepSeconds, tick_ms_));
}

void TimeAxis::Zoom(double factor, double x) {
  const double share = std::clamp((x - left_) / width_, 0.0, 1.0);
  const double span = std::max(span_ / factor, kFewestTicksShown);
  Show(first_ + share * (span_ - span), span);
}

void TimeAxis::Reveal(Tick tick) {
  if (!Shows(tick)) Show(tick - span_ * (tick > first_ ? 0.1 : 0.9), span_);
}

void TimeAxis::Show(double first, double span) {
  span_ = std::min(span, whole_);
  first_ = std::clamp(first, 0.0, whole_ - span_);
}

}  // namespace retake::model
