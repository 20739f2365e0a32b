#include "sim_server/session/session_core.h"

#include <spdlog/spdlog.h>

#include <utility>

#include "common/text.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/transport.h"
#include "sim_server/session/views.h"

namespace retake {

std::string SessionPrefix(std::string_view name) {
  return fmt::format("s/{}/", name);
}

SessionCore::SessionCore(std::string name, const Game& game, WorkStore& work,
                         CheckpointCache& checkpoints,
                         std::function<void()> on_change)
    : name_(std::move(name)),
      game_(game),
      checkpoints_(checkpoints),
      journal_(work, SessionPrefix(name_)),
      on_change_(std::move(on_change)) {}

absl::Status SessionCore::Execute(uint64_t epoch, Durability durability,
                                  const Command& command) {
  RETURN_IF_ERROR(Load());
  const v1::StoredSession before = space_->record;
  if (epoch != 0 && epoch != before.epoch()) {
    return Refused(
        "the test was stopped or the session reopened meanwhile (epoch {}, not "
        "{})",
        before.epoch(), epoch);
  }
  absl::Status status = command(*space_);
  if (status.ok()) return Store(before, durability);
  space_->record = before;
  if (journal_.pending()) {
    journal_.Discard();
    space_.reset();
    // Loading at once keeps the clock going.
    Load().IgnoreError();
  }
  return status;
}

absl::StatusOr<bool> SessionCore::Reopen(const v1::OpenRequest& request,
                                         const Opening& opening) {
  const absl::Status loaded = Load();
  if (!loaded.ok() && !absl::IsNotFound(loaded) && !request.force()) {
    return loaded;
  }
  uint64_t epoch = 1;
  if (loaded.ok()) {
    if (space_->replies.Find(request.caller().request_id()) != nullptr) {
      return false;
    }
    if (!request.force()) RETURN_IF_ERROR(CheckAllSaved(*space_));
    epoch = space_->record.epoch() + 1;
    space_->timeline.ForgetStates();
  }
  journal_.Discard();
  journal_.DeletePrefix("");
  space_ = std::make_unique<Workspace>(game_, journal_, checkpoints_);
  Start(*space_, opening, epoch);
  v1::StoredReply reply;
  reply.set_request_id(request.caller().request_id());
  space_->replies.Add(std::move(reply));
  RETURN_IF_ERROR(Store({}, Durability::kSynced));
  interruption_.reset();
  return true;
}

std::unique_ptr<FrameReader> SessionCore::AddWatcher() {
  frame_due_ = true;
  return std::make_unique<FrameReader>(feed_);
}

std::optional<CommandLoop::Clock::time_point> SessionCore::KeepTime() {
  const auto clock_runs = [this] {
    return space_ != nullptr && IsRunning(space_->mode()) && run_ == 0;
  };
  const auto now = CommandLoop::Clock::now();
  if (clock_runs()) {
    const auto tick = BeatOf(*space_).period;
    next_tick_ = std::min(next_tick_.value_or(now + tick), now + tick);
    if (now >= *next_tick_) {
      // A slow game runs slowly. It does not race to catch up afterwards.
      next_tick_ = std::max(*next_tick_ + tick, now);
      const absl::Status played = Execute(0, Durability::kLogged, FollowClock);
      if (!played.ok()) {
        interruption_ = MessageOf(played);
        space_.reset();
        Load().IgnoreError();
      }
    }
  }
  // Drawing here, after the reply, keeps watchers from delaying the caller.
  if (std::exchange(frame_due_, false)) Publish();
  if (!clock_runs()) next_tick_.reset();
  return next_tick_;
}

void SessionCore::Close() {
  feed_->Close();
  const absl::Status synced = journal_.Commit(Durability::kSynced);
  if (!synced.ok()) spdlog::error("session {}: {}", name_, MessageOf(synced));
}

absl::Status SessionCore::Load() {
  if (space_ != nullptr) return absl::OkStatus();
  auto space = std::make_unique<Workspace>(game_, journal_, checkpoints_);
  absl::Status status = space->Load();
  if (status.ok()) status = journal_.Commit(Durability::kLogged);
  if (!status.ok()) {
    journal_.Discard();
    return status;
  }
  if (interruption_ && IsRunning(space->mode())) {
    Pause(*space);
    space->record.set_notice(*interruption_);
  } else {
    interruption_.reset();
  }
  space_ = std::move(space);
  on_change_();
  frame_due_ = true;
  return absl::OkStatus();
}

absl::Status SessionCore::Store(const v1::StoredSession& before,
                                Durability durability) {
  if (before.SerializeAsString() != space_->record.SerializeAsString()) {
    journal_.Note(kSessionKey, space_->record);
    interruption_.reset();
  }
  if (journal_.pending()) on_change_();
  if (std::exchange(space_->has_news, false) || journal_.pending())
    frame_due_ = true;
  absl::Status stored = journal_.Commit(durability);
  if (!stored.ok()) {
    spdlog::error("session {}: {}", name_, MessageOf(stored));
    journal_.Discard();
    space_.reset();
    interruption_ = MessageOf(stored);
  }
  if (space_ == nullptr || space_->mode() != v1::MODE_PLAY) run_ = 0;
  return stored;
}

void SessionCore::Publish() {
  if (space_ == nullptr || !feed_->watched()) return;
  const absl::Status drawn =
      Execute(0, Durability::kLogged, [this](Workspace& space) -> absl::Status {
        ASSIGN_OR_RETURN(auto scene, SceneOf(space));
        feed_->Publish(StatusOf(space), std::move(scene));
        return absl::OkStatus();
      });
  if (!drawn.ok()) {
    spdlog::warn("session {}: no frame: {}", name_,
                 Printable(MessageOf(drawn)));
  }
}

}  // namespace retake
