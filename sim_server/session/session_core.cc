#include "sim_server/session/session_core.h"

#include <spdlog/spdlog.h>

#include <utility>

#include "common/contained.h"
#include "common/error_detail.h"
#include "common/text.h"
#include "sim_server/session/change_log.h"
#include "sim_server/session/housekeeping.h"
#include "sim_server/session/interactions.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/transitions.h"
#include "sim_server/session/transport.h"
#include "sim_server/session/views.h"

namespace retake {
namespace {

// A request that has been carried out is answered even from a later epoch,
// since it may itself be what raised it.
absl::Status CheckEpoch(const Workspace& space, const v1::Caller& caller) {
  const uint64_t epoch = space.record.epoch();
  if (caller.epoch() == 0 || caller.epoch() == epoch ||
      space.replies.Find(caller) != nullptr) {
    return absl::OkStatus();
  }
  v1::ErrorDetail detail;
  detail.set_current_epoch(epoch);
  return WithDetail(Refused("the test was stopped or the session reopened "
                            "meanwhile (epoch {}, not {})",
                            epoch, caller.epoch()),
                    detail);
}

}  // namespace

std::string SessionPrefix(std::string_view name) {
  return fmt::format("s/{}/", name);
}

SessionCore::SessionCore(std::string name, GameSource games, WorkStore& work,
                         CheckpointCache& checkpoints, SessionOptions options,
                         std::function<void()> on_change)
    : name_(std::move(name)),
      games_(std::move(games)),
      journal_(work, SessionPrefix(name_)),
      options_(std::move(options)),
      surroundings_{journal_, checkpoints, members_, metronome_, options_},
      on_change_(std::move(on_change)),
      live_replays_(name_, options_) {}

absl::Status SessionCore::Execute(const v1::Caller& caller,
                                  Durability durability,
                                  const Command& command) {
  RETURN_IF_ERROR(Load());
  RETURN_IF_ERROR(WatchCode());
  return CarryOut(caller, durability, command);
}

absl::Status SessionCore::ReadScenario(
    const v1::Caller& caller,
    const std::function<absl::Status(const Document&)>& read) {
  RETURN_IF_ERROR(Load());
  return CarryOut(caller, Durability::kLogged,
                  [&read](Workspace& space) { return read(space.document); });
}

absl::Status SessionCore::CarryOut(const v1::Caller& caller,
                                   Durability durability,
                                   const Command& command) {
  frame_due_ |= members_.Greet(caller);
  RETURN_IF_ERROR(CheckEpoch(*space_, caller));
  const v1::StoredSession before = space_->record;
  space_->caller = caller;
  absl::Status status = Contained([&] { return command(*space_); });
  frame_due_ |= std::exchange(space_->has_news, false);
  const std::optional<v1::Transition> transition =
      std::exchange(space_->transition, std::nullopt);
  frame_due_ |= transition.has_value();
  // As when the game has died, or answered nonsense.
  const bool broken = absl::IsInternal(status);
  if (status.ok()) {
    status = Store(before, durability);
  } else {
    TakeBack(before, broken || transition);
  }
  if (status.ok()) return status;
  if (transition) return FailTransition(*transition, status);
  if (broken) {
    Execute({}, Durability::kLogged, [&status](Workspace& space) {
      NoteGameFailure(space, status);
      return absl::OkStatus();
    }).IgnoreError();
  }
  return status;
}

absl::Status SessionCore::Reopen(const v1::OpenRequest& request,
                                 const Opening& opening) {
  const v1::Caller& caller = request.caller();
  ASSIGN_OR_RETURN(GamePtr running, game());
  absl::Status loaded = Load();
  auto next = std::make_unique<Workspace>(surroundings_, std::move(running));
  next->caller = caller;
  uint64_t revision = 1;
  v1::ChangeLog log;
  if (loaded.ok()) {
    if (space_->replies.Find(caller) != nullptr) return loaded;
    RETURN_IF_ERROR(CheckEpoch(*space_, caller));
    space_->caller = caller;
    RETURN_IF_ERROR(request.force() ? CheckMayDiscard(*space_, opening)
                                    : CheckAllSaved(*space_, &opening));
    ASSIGN_OR_RETURN(log, ListChanges(*space_, {}));
    // So that no edit based on the old scenario passes for one on the new.
    revision = space_->document.number() + 1;
    space_->timeline.ForgetStates();
  } else if (!absl::IsNotFound(loaded) &&
             !(request.force() && RoleOf(caller) == v1::ROLE_ADMIN)) {
    return loaded;
  }
  const v1::StoredSession old = journal_.Get<v1::StoredSession>(kSessionKey)
                                    .value_or(std::nullopt)
                                    .value_or(v1::StoredSession());
  journal_.Discard();
  journal_.DeletePrefix("");
  next->record.set_epoch(std::max({options_.first_epoch, old.epoch() + 1,
                                   space_ ? space_->record.epoch() + 1 : 0}));
  next->record.set_last_change(old.last_change());
  RestoreChanges(*next, log);
  if (space_ != nullptr) next->replies.Inherit(space_->replies);
  space_ = std::move(next);
  Start(*space_, opening, revision);
  space_->replies.Add(caller, {});
  RETURN_IF_ERROR(Store({}, Durability::kSynced));
  members_.CancelInteractions("was cancelled, since the session was reopened");
  members_.ForgetWorld();
  for (auto& [key, member] : members_.all()) member.design_selection.clear();
  return absl::OkStatus();
}

absl::StatusOr<GamePtr> SessionCore::game() {
  if (game_ == nullptr) {
    ASSIGN_OR_RETURN(game_, StartGame());
  }
  return game_;
}

// Each of the two steps leaves a whole session, should the other never come.
absl::Status SessionCore::ChangeGame(const v1::Caller& caller, GamePtr build,
                                     const Command& then) {
  RETURN_IF_ERROR(Execute(caller, Durability::kSynced, [](Workspace& space) {
    space.record.clear_notice();
    if (!space.timeline.takes().HasAcceptances()) space.timeline.ForgetStates();
    return absl::OkStatus();
  }));
  space_.reset();
  code_watch_.Doubt();
  build_unstored_ = false;
  game_ = std::move(build);
  return Execute(caller, Durability::kSynced, then);
}

absl::Status SessionCore::Follow(const v1::Caller& caller,
                                 std::shared_ptr<ReplayFeed> feed) {
  return Execute(caller, Durability::kLogged, [&](Workspace& space) {
    live_replays_.Add(std::move(feed), space);
    return absl::OkStatus();
  });
}

std::optional<CommandLoop::Clock::time_point> SessionCore::KeepTime() {
  frame_due_ |= members_.Sweep();
  FollowMetronome();
  // Drawing here, after the reply, keeps watchers from delaying the caller.
  if (std::exchange(frame_due_, false) && members_.Watched()) {
    const absl::Status drawn =
        Execute({}, Durability::kLogged, [](Workspace& space) {
          PublishFrames(space);
          return absl::OkStatus();
        });
    if (!drawn.ok()) {
      spdlog::warn("session {}: no frame: {}", name_,
                   Printable(MessageOf(drawn)));
    }
  }
  if (space_ != nullptr && !code_watch_.Due(*space_) &&
      space_->timeline.Prefetch()) {
    return CommandLoop::Clock::now();
  }
  const auto beat = metronome_.next();
  const auto sweep = members_.NextSweep();
  return beat && sweep ? std::min(beat, sweep) : std::max(beat, sweep);
}

void SessionCore::Close(const absl::Status& why) {
  members_.CloseFeeds(why);
  live_replays_.Close(why);
  UnpinCheckpoints(surroundings_);
  const absl::Status synced = journal_.Commit(Durability::kSynced);
  if (!synced.ok()) spdlog::error("session {}: {}", name_, MessageOf(synced));
}

absl::Status SessionCore::Load() {
  if (space_ != nullptr) return absl::OkStatus();
  ASSIGN_OR_RETURN(GamePtr running, game());
  auto space = std::make_unique<Workspace>(surroundings_, std::move(running));
  absl::Status status = Contained([&space] { return space->Load(); });
  if (status.ok()) status = journal_.Commit(Durability::kLogged);
  if (!status.ok()) {
    journal_.Discard();
    return status;
  }
  if (build_unstored_) space->RecordGame();
  if (failure_) NoteFailure(*space, *failure_);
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

absl::Status SessionCore::WatchCode() {
  if (!code_watch_.Due(*space_)) return absl::OkStatus();
  const v1::StoredSession before = space_->record;
  absl::Status status =
      Contained([this] { return code_watch_.Settle(*space_); });
  if (!status.ok()) {
    TakeBack(before, /*thoroughly=*/true);
    code_watch_.Doubt();
    return status;
  }
  const bool states_stay = !journal_.pending();
  status = Store(before, Durability::kLogged);
  if (status.ok()) return status;
  if (!states_stay) {
    code_watch_.Doubt();
    return status;
  }
  // A full disk must not keep proven states from being read.
  build_unstored_ = true;
  return Load();
}

absl::Status SessionCore::Store(const v1::StoredSession& before,
                                Durability durability) {
  v1::StoredSession& record = space_->record;
  const Revision& head = *space_->document.head();
  record.set_digest(head.digest());
  record.set_title(head.unlogged_statics().info().name());
  const bool noted = before.SerializeAsString() != record.SerializeAsString() ||
                     (build_unstored_ && journal_.pending());
  if (noted) journal_.Note(kSessionKey, record);
  const bool changed = journal_.pending();
  if (changed) {
    on_change_();
    frame_due_ = true;
  }
  absl::Status stored = journal_.Commit(durability);
  if (!stored.ok()) {
    spdlog::error("session {}: {}", name_, MessageOf(stored));
    journal_.Discard();
    space_.reset();
    interruption_ = MessageOf(stored);
    metronome_.EndRun();
    return stored;
  }
  if (noted) {
    interruption_.reset();
    failure_.reset();
    build_unstored_ = false;
  }
  if (space_->mode() != v1::MODE_PLAY) metronome_.EndRun();
  CancelStrandedInteractions(*space_);
  if (changed) live_replays_.Update(*space_);
  return stored;
}

void SessionCore::TakeBack(const v1::StoredSession& before, bool thoroughly) {
  space_->record = before;
  if (!thoroughly && !journal_.pending()) return;
  journal_.Discard();
  space_.reset();
  // Loading at once keeps the clock going.
  Load().IgnoreError();
}

// The failure stands even if the store cannot take it.
absl::Status SessionCore::FailTransition(const v1::Transition& transition,
                                         const absl::Status& cause) {
  absl::Status error = TransitionError(transition, cause);
  const v1::Transition failure = DetailOf(error).transition();
  spdlog::warn("session {}: {}", name_, Printable(MessageOf(error)));
  const absl::Status noted =
      Execute({}, Durability::kSynced, [&failure](Workspace& space) {
        NoteFailure(space, failure);
        return absl::OkStatus();
      });
  if (!noted.ok()) failure_ = failure;
  return error;
}

void SessionCore::FollowMetronome() {
  const auto beats = [this] {
    return space_ != nullptr && IsRunning(space_->mode()) &&
           metronome_.run() == 0;
  };
  if (beats()) {
    const auto period = BeatOf(*space_, space_->mode()).period;
    metronome_.Start(period);
    const absl::Status played =
        metronome_.TakeBeat(period)
            ? Execute({}, Durability::kLogged, FollowClock)
            : absl::OkStatus();
    if (!played.ok()) {
      interruption_ = MessageOf(played);
      space_.reset();
      Load().IgnoreError();
    }
  }
  if (!beats()) metronome_.Halt();
}

}  // namespace retake
