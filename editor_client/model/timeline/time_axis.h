#ifndef EDITOR_CLIENT_MODEL_TIMELINE_TIME_AXIS_H_
#define EDITOR_CLIENT_MODEL_TIMELINE_TIME_AXIS_H_

#include <cstdint>

#include "common/units.h"

namespace retake::model {

// Which ticks of a take the timeline shows, and at which pixels.
class TimeAxis {
 public:
  bool operator==(const TimeAxis&) const = default;

  void SetRoom(double left, double width);
  // The scale changes in rare steps, so that a growing take stands still.
  void SetTake(Tick end, uint32_t tick_ms);

  double left() const { return left_; }
  double right() const { return left_ + width_; }
  double first() const { return first_; }
  double span() const { return span_; }
  // The ticks that it shows when zoomed out, which are at least the take's.
  double whole() const { return whole_; }
  bool fitted() const { return span_ >= whole_; }

  double X(double tick) const {
    return left_ + (tick - first_) * width_ / span_;
  }
  // The nearest that the take has.
  Tick TickAt(double x) const;
  bool Shows(Tick tick) const {
    return tick >= first_ && tick <= first_ + span_;
  }
  // The least round time, in ticks, that is at least so many pixels long.
  Tick RoundStep(double pixels) const;

  // Keeps the tick at `x` in its place.
  void Zoom(double factor, double x);
  void Pan(double pixels) { Show(first_ + pixels * span_ / width_, span_); }
  void Fit() { Show(0, whole_); }
  // Turns the page if `tick` is out of sight.
  void Reveal(Tick tick);

 private:
  void Show(double first, double span);

  double left_ = 0;
  double width_ = 1;
  double first_ = 0;
  double span_ = 1;
  double whole_ = 1;
  Tick end_ = 0;
  uint32_t tick_ms_ = 1;
};

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_TIMELINE_TIME_AXIS_H_
