#include "editor_client/model/timeline/playhead.h"

#include <algorithm>
#include <cmath>

#include "editor_client/model/transport.h"

namespace retake::model {
namespace {

size_t SpeedOf(const v1::Pace& pace) {
  if (pace.fastest()) return kSpeeds.size() - 1;
  return std::ranges::lower_bound(kSpeeds,
                                  pace.speed() > 0 ? pace.speed() : 1) -
         kSpeeds.begin();
}

v1::Pace PaceOf(size_t speed, bool backwards) {
  v1::Pace pace;
  pace.set_backwards(backwards);
  pace.set_fastest(std::isinf(kSpeeds[speed]));
  if (!pace.fastest()) pace.set_speed(kSpeeds[speed]);
  return pace;
}

}  // namespace

Playhead::Playhead(Editor& editor) : editor_(editor), speed_(SpeedOf({})) {
  editor.session.changed.Subscribe(
      subscriptions_, [this](const Moment& before) { Follow(before); });
  editor.remote.failed.Subscribe(subscriptions_,
                                 [this](const absl::Status&) { Drop(); });
  editor.interrupted.Subscribe(subscriptions_, [this] {
    // A drag outlasts the pause, or a viewer's detaching, that it brings about.
    const bool own_doing =
        held_ && !status().detached() &&
        (editor_.session.running() || status().role() == v1::ROLE_VIEWER);
    if (!own_doing) Drop();
  });
}

std::string Playhead::WhyStuck() const {
  return editor_.session.Availability(v1::ACTION_SEEK_PRIVATELY).why_not();
}

void Playhead::MoveTo(Tick tick) {
  if (!WhyStuck().empty()) return;
  wanted_ = std::min(tick, status().end_tick());
  Seek(editor_, *wanted_);
  changed.Emit();
}

void Playhead::Nudge(int ticks) {
  const auto target = std::max<int64_t>(int64_t{tick()} + ticks, 0);
  HaltPlayback();
  MoveTo(static_cast<Tick>(target));
}

void Playhead::Grab(Tick tick) {
  held_ = WhyStuck().empty();
  MoveTo(tick);
}

void Playhead::DragTo(Tick tick) {
  if (!held_ || tick == wanted_) return;
  HaltPlayback();
  MoveTo(tick);
}

void Playhead::Release() {
  if (!std::exchange(held_, false)) return;
  // Someone else may have moved it meanwhile.
  if (tick() != status().tick()) MoveTo(tick());
}

void Playhead::SetSpeed(size_t speed) {
  speed_ = std::min(speed, kSpeeds.size() - 1);
  if (status().mode() == v1::MODE_PLAYBACK) ApplySpeed();
  changed.Emit();
}

void Playhead::ApplySpeed() {
  if (!editor_.session.Allows(v1::ACTION_PLAYBACK)) return;
  editor_.remote.SendNewest(
      "speed", [speed = speed_](const client::Client& server) -> absl::Status {
        ASSIGN_OR_RETURN(const v1::SessionStatus now, server.GetStatus());
        if (now.mode() != v1::MODE_PLAYBACK || SpeedOf(now.pace()) == speed) {
          return absl::OkStatus();
        }
        return server.SetMode(now.mode(), PaceOf(speed, now.pace().backwards()))
            .status();
      });
}

bool Playhead::PlaysBack(bool backwards) const {
  return status().mode() == v1::MODE_PLAYBACK &&
         status().pace().backwards() == backwards;
}

void Playhead::PlayBack(bool backwards) {
  const Tick end = status().end_tick();
  if (tick() == (backwards ? 0 : end)) MoveTo(backwards ? end : 0);
  EnterMode(editor_, v1::MODE_PLAYBACK, PaceOf(speed_, backwards));
}

void Playhead::Follow(const Moment& before) {
  if (!WhyStuck().empty() || before.status.take() != status().take()) {
    held_ = false;
  }
  const Tick was = wanted_.value_or(before.status.tick());
  if (!held_ &&
      (wanted_ == status().tick() || !editor_.remote.changes_pending())) {
    wanted_.reset();
  }
  const bool paced = SpeedOf(status().pace()) != SpeedOf(before.status.pace());
  if (paced) speed_ = SpeedOf(status().pace());
  if (paced || was != tick()) changed.Emit();
}

void Playhead::HaltPlayback() {
  if (status().mode() == v1::MODE_PLAYBACK &&
      editor_.session.Allows(v1::ACTION_SEEK) &&
      editor_.mode_changes_pending == 0) {
    EnterMode(editor_, v1::MODE_PAUSED);
  }
}

void Playhead::Drop() {
  held_ = false;
  if (std::exchange(wanted_, std::nullopt)) changed.Emit();
}

void SeekPrivately(Editor& editor, std::optional<Tick> tick) {
  ChangeMode(editor, [tick](const client::Client& server) {
    return server.SeekPrivately(tick).status();
  });
}

}  // namespace retake::model
