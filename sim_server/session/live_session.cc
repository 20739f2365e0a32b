#include "sim_server/session/live_session.h"

#include <optional>
#include <utility>

#include "sim_server/document/lint.h"
#include "sim_server/session/authoring.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/orders.h"
#include "sim_server/session/saving.h"
#include "sim_server/session/transport.h"
#include "sim_server/session/undo.h"
#include "sim_server/session/views.h"

namespace retake {
namespace {

// The longest that long work makes another request wait.
Deadline EndOfSlice() {
  return std::chrono::steady_clock::now() + std::chrono::milliseconds(10);
}

bool GoesOn(const ProgressSink& sink, const v1::Progress& progress) {
  return !sink || sink(progress);
}

// Fills `reply` from the log, or by running `command` and logging it.
absl::Status Once(Workspace& space, const v1::Caller& caller,
                  v1::StoredReply& reply, const SessionCore::Command& command) {
  if (const v1::StoredReply* known = space.replies.Find(caller.request_id())) {
    reply = *known;
    return absl::OkStatus();
  }
  RETURN_IF_ERROR(command(space));
  reply.set_request_id(caller.request_id());
  space.replies.Add(reply);
  return absl::OkStatus();
}

}  // namespace

LiveSession::LiveSession(std::string name, const Game& game, WorkStore& work,
                         CheckpointCache& checkpoints)
    : core_(std::move(name), game, work, checkpoints),
      loop_([this] { return core_.KeepTime(); }) {}

absl::Status LiveSession::OnLoop(const std::function<absl::Status()>& work) {
  absl::Status status = Unavailable("the server is shutting down");
  loop_.Call([&] { status = work(); });
  return status;
}

template <typename T>
absl::StatusOr<T> LiveSession::Ask(uint64_t epoch, const Query<T>& query,
                                   Durability durability) {
  absl::StatusOr<T> answer;
  RETURN_IF_ERROR(OnLoop([&] {
    return core_.Execute(epoch, durability, [&](Workspace& space) {
      answer = query(space);
      return answer.status();
    });
  }));
  return answer;
}

Session::StatusResult LiveSession::Change(const v1::Caller& caller,
                                          const SessionCore::Command& command) {
  return Ask<v1::SessionStatus>(
      caller.epoch(),
      [&](Workspace& space) -> StatusResult {
        v1::StoredReply reply;
        RETURN_IF_ERROR(Once(space, caller, reply, command));
        return StatusOf(space);
      },
      Durability::kSynced);
}

Session::StatusResult LiveSession::SyncedStatus(uint64_t epoch) {
  return Ask<v1::SessionStatus>(epoch, StatusOf, Durability::kSynced);
}

absl::StatusOr<Outcome> LiveSession::Finish(Resimulation work, uint64_t epoch,
                                            const ProgressSink& progress) {
  while (true) {
    ASSIGN_OR_RETURN(Outcome outcome,
                     Ask<Outcome>(epoch, [&work](Workspace& space) {
                       return work.Continue(space, EndOfSlice());
                     }));
    if (!outcome.game.ok() || work.done()) return outcome;
    if (!GoesOn(progress, work.progress())) {
      return Cancelled("the re-simulation was cancelled; its states are kept");
    }
  }
}

Session::StatusResult LiveSession::Open(const v1::OpenRequest& request,
                                        const Opening& opening,
                                        const ProgressSink& progress) {
  std::optional<Resimulation> work;
  uint64_t epoch = 0;
  RETURN_IF_ERROR(OnLoop([&]() -> absl::Status {
    ASSIGN_OR_RETURN(const bool fresh, core_.Reopen(request, opening));
    return core_.Execute(0, Durability::kLogged, [&](Workspace& space) {
      epoch = space.record.epoch();
      if (fresh && opening.replay) work = Resimulation::OfDoubtful(space);
      return absl::OkStatus();
    });
  }));
  if (!work || !opening.replay) return SyncedStatus(0);
  // A replay that makes the game fail still opens, to show how far it gets.
  ASSIGN_OR_RETURN(const Outcome outcome, Finish(*work, epoch, progress));
  if (!outcome.game.ok()) return SyncedStatus(epoch);
  v1::Caller pinned;
  pinned.set_epoch(epoch);
  return Change(pinned, [&opening](Workspace& space) {
    return CompareWithReplay(space, *opening.replay);
  });
}

void LiveSession::Shutdown() {
  loop_.Stop();
  core_.Close();
}

absl::StatusOr<OutgoingFile> LiveSession::Save(
    const v1::PlainRequest& request) {
  ASSIGN_OR_RETURN(
      const RevisionPtr revision,
      Ask<RevisionPtr>(request.caller().epoch(),
                       [](Workspace& space) { return space.document.head(); }));
  return SaveScenario(*revision);
}

absl::StatusOr<OutgoingFile> LiveSession::Export(
    const v1::ExportRequest& request, const ProgressSink& progress) {
  uint64_t epoch = request.caller().epoch();
  if (request.resimulate()) {
    const Query<Resimulation> begin =
        [&epoch](Workspace& space) -> absl::StatusOr<Resimulation> {
      RETURN_IF_ERROR(CheckHasTake(space));
      Pause(space);
      epoch = space.record.epoch();
      return Resimulation::OfDoubtful(space);
    };
    ASSIGN_OR_RETURN(const Resimulation work, Ask(epoch, begin));
    ASSIGN_OR_RETURN(const Outcome outcome, Finish(work, epoch, progress));
    RETURN_IF_ERROR(outcome.game);
  }
  return Ask<OutgoingFile>(epoch, ExportTake, Durability::kSynced);
}

Session::StatusResult LiveSession::ConfirmSaved(
    const v1::ConfirmSavedRequest& request) {
  return Change(request.caller(), [&request](Workspace& space) {
    return retake::ConfirmSaved(space, request.receipt());
  });
}

Session::StatusResult LiveSession::GetStatus(const v1::PlainRequest& request) {
  return Ask<v1::SessionStatus>(request.caller().epoch(), StatusOf);
}

absl::StatusOr<v1::Snapshot> LiveSession::GetSnapshot(
    const v1::PlainRequest& request) {
  return Ask<v1::Snapshot>(request.caller().epoch(), SnapshotOf);
}

absl::StatusOr<std::unique_ptr<FrameReader>> LiveSession::Watch(
    const v1::PlainRequest& request) {
  return Ask<std::unique_ptr<FrameReader>>(
      request.caller().epoch(),
      [this](Workspace& /*space*/) { return core_.AddWatcher(); });
}

Session::StatusResult LiveSession::SetMode(const v1::SetModeRequest& request) {
  return Change(request.caller(), [&request](Workspace& space) {
    return EnterMode(space, request.mode());
  });
}

Session::StatusResult LiveSession::Run(const v1::RunRequest& request,
                                       const ProgressSink& progress) {
  uint64_t run = 0;
  Tick target = 0;
  ASSIGN_OR_RETURN(
      const v1::SessionStatus begun,
      Change(request.caller(), [&](Workspace& space) -> absl::Status {
        ASSIGN_OR_RETURN(target, BeginRun(space, request.ticks()));
        if (target > space.tick()) run = core_.BeginRun();
        return absl::OkStatus();
      }));
  if (run == 0) return begun;

  v1::Progress reached;
  reached.set_total(request.ticks());
  const Query<Outcome> slice =
      [&](Workspace& space) -> absl::StatusOr<Outcome> {
    if (!core_.IsRun(run)) {
      return Conflict("another command ended the run at {}",
                      space.When(begun.tick() + reached.done()));
    }
    absl::StatusOr<Outcome> outcome =
        RecordTowards(space, target, EndOfSlice());
    reached.set_done(space.tick() - begun.tick());
    return outcome;
  };
  absl::Status ending;
  while (ending.ok() && reached.done() < reached.total()) {
    const absl::StatusOr<Outcome> outcome =
        GoesOn(progress, reached)
            ? Ask(begun.epoch(), slice)
            : Cancelled("the run was cancelled; its ticks are kept");
    ending = outcome.ok() ? outcome->game : outcome.status();
  }
  StatusResult status = Change({}, [&](Workspace& space) {
    if (core_.IsRun(run)) Pause(space);
    return absl::OkStatus();
  });
  RETURN_IF_ERROR(ending);
  return status;
}

Session::StatusResult LiveSession::Step(const v1::PlainRequest& request) {
  Outcome outcome;
  StatusResult status =
      Change(request.caller(), [&outcome](Workspace& space) -> absl::Status {
        ASSIGN_OR_RETURN(outcome, StepOnce(space));
        return absl::OkStatus();
      });
  RETURN_IF_ERROR(outcome.game);
  return status;
}

// The playhead is not work, so a seek does not wait for the disk.
absl::StatusOr<v1::Snapshot> LiveSession::Seek(const v1::SeekRequest& request) {
  return Ask<v1::Snapshot>(
      request.caller().epoch(),
      [&request](Workspace& space) -> absl::StatusOr<v1::Snapshot> {
        RETURN_IF_ERROR(retake::Seek(space, request.tick()));
        if (request.with_scene()) return SnapshotOf(space);
        v1::Snapshot snapshot;
        *snapshot.mutable_status() = StatusOf(space);
        return snapshot;
      });
}

Session::StatusResult LiveSession::GiveOrder(const v1::OrderRequest& request) {
  ASSIGN_OR_RETURN(v1::SessionStatus status,
                   Change(request.caller(), [&request](Workspace& space) {
                     return retake::GiveOrder(space, request);
                   }));
  if (status.mode() != v1::MODE_PAUSED) return status;
  // Only now that the order is stored may the game see it.
  const auto warning = Ask<std::string>(status.epoch(), [&](Workspace& space) {
    return ForeseeSkips(space, request.order());
  });
  if (warning.ok() && !warning->empty()) status.set_notice(*warning);
  return status;
}

absl::StatusOr<v1::GetResponse> LiveSession::Get(
    const v1::GetRequest& request) {
  return Ask<v1::GetResponse>(
      request.caller().epoch(),
      [&request](Workspace& space) { return GetValue(space, request); });
}

absl::StatusOr<v1::ResolveResponse> LiveSession::Resolve(
    const v1::ResolveRequest& request) {
  return Ask<v1::ResolveResponse>(
      request.caller().epoch(),
      [&request](Workspace& space) { return ResolveAll(space, request); });
}

absl::StatusOr<v1::Findings> LiveSession::Lint(
    const v1::PlainRequest& request) {
  return Ask<v1::Findings>(request.caller().epoch(), [](Workspace& space) {
    return retake::Lint(space.document.head(), space.game);
  });
}

absl::StatusOr<v1::TransactionResult> LiveSession::Transact(
    const v1::Transaction& request) {
  v1::StoredReply reply;
  const auto transact = [&](Workspace& space) -> absl::Status {
    ASSIGN_OR_RETURN(reply, retake::Transact(space, request));
    return absl::OkStatus();
  };
  v1::Caller unlogged;
  unlogged.set_epoch(request.caller().epoch());
  v1::TransactionResult result;
  ASSIGN_OR_RETURN(*result.mutable_status(),
                   Change(unlogged, [&](Workspace& space) {
                     return Once(space, request.caller(), reply, transact);
                   }));
  *result.mutable_added() = reply.added();
  *result.mutable_warnings() = reply.warnings();
  return result;
}

Session::StatusResult LiveSession::Undo(const v1::PlainRequest& request) {
  return Revert(request.caller(), retake::Undo);
}

Session::StatusResult LiveSession::Redo(const v1::PlainRequest& request) {
  return Revert(request.caller(), retake::Redo);
}

Session::StatusResult LiveSession::Revert(const v1::Caller& caller,
                                          Reversal reversal) {
  absl::StatusOr<std::string> edit = "";
  ASSIGN_OR_RETURN(v1::SessionStatus status,
                   Change(caller, [&](Workspace& space) {
                     edit = reversal(space, caller.user());
                     return edit.status();
                   }));
  status.set_reverted(*edit);
  return status;
}

Session::StatusResult LiveSession::Accept(const v1::PlainRequest& request) {
  return Change(request.caller(), AcceptAll);
}

Session::StatusResult LiveSession::Resimulate(
    const v1::ResimulateRequest& request, const ProgressSink& progress) {
  std::optional<Tick> from;
  if (request.has_from_tick()) from = request.from_tick();
  std::optional<Resimulation> work;
  ASSIGN_OR_RETURN(
      const v1::SessionStatus begun,
      Change(request.caller(), [&](Workspace& space) -> absl::Status {
        RETURN_IF_ERROR(CheckAllowed(Action::kRepair, space.mode()));
        Pause(space);
        space.record.clear_notice();
        if (request.manual()) return ResimulateByHand(space, from);
        ASSIGN_OR_RETURN(work, from ? Resimulation::From(space, *from)
                                    : Resimulation::OfDoubtful(space));
        return absl::OkStatus();
      }));
  if (!work) return begun;
  ASSIGN_OR_RETURN(const Outcome outcome,
                   Finish(*work, begun.epoch(), progress));
  RETURN_IF_ERROR(outcome.game);
  return SyncedStatus(begun.epoch());
}

absl::StatusOr<v1::TakeList> LiveSession::ListTakes(
    const v1::PlainRequest& request) {
  return Ask<v1::TakeList>(request.caller().epoch(), TakesOf);
}

Session::StatusResult LiveSession::SwitchTake(const v1::TakeRequest& request) {
  return Change(request.caller(), [&request](Workspace& space) {
    return retake::SwitchTake(space, request.name());
  });
}

}  // namespace retake
