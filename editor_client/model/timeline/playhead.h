#ifndef EDITOR_CLIENT_MODEL_TIMELINE_PLAYHEAD_H_
#define EDITOR_CLIENT_MODEL_TIMELINE_PLAYHEAD_H_

#include <array>
#include <limits>
#include <optional>
#include <string>

#include "editor_client/model/editor.h"

namespace retake::model {

// The speeds of playback on offer. The last is as fast as the server can.
inline constexpr auto kSpeeds =
    std::to_array<double>({0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 64,
                           std::numeric_limits<double>::infinity()});

// This editor's playhead, which runs ahead of the server while it is moved.
class Playhead {
 public:
  explicit Playhead(Editor& editor);

  Tick tick() const { return wanted_.value_or(status().tick()); }
  // Empty if it can be moved.
  std::string WhyStuck() const;
  void MoveTo(Tick tick);
  // Also pauses playback.
  void Nudge(int ticks);

  bool held() const { return held_; }
  void Grab(Tick tick);
  void DragTo(Tick tick);
  void Release();

  // An index into kSpeeds.
  size_t speed() const { return speed_; }
  void SetSpeed(size_t speed);
  // Gives that speed to any playback that the changes sent so far leave going.
  void ApplySpeed();
  bool PlaysBack(bool backwards) const;
  // Starts over if there is nothing left in that direction.
  void PlayBack(bool backwards);

  Signal<> changed;

 private:
  const v1::SessionStatus& status() const { return editor_.session.status(); }
  void Follow(const Moment& before);
  void HaltPlayback();
  void Drop();

  Editor& editor_;
  std::optional<Tick> wanted_;
  bool held_ = false;
  size_t speed_;
  Subscriptions subscriptions_;
};

// Leaves the shared playhead for a private one at `tick` or, without, returns.
void SeekPrivately(Editor& editor, std::optional<Tick> tick);

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_TIMELINE_PLAYHEAD_H_
