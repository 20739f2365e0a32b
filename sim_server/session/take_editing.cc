#include "sim_server/session/take_editing.h"

#include "common/error_detail.h"
#include "common/text.h"
#include "sim_server/session/change_log.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/opening.h"
#include "sim_server/session/transport.h"

namespace retake {
namespace {

absl::Status CheckFreeName(const TakeTable& takes, std::string_view name) {
  RETURN_IF_ERROR(CheckLabel("take", name));
  if (!takes.Named(name).ok()) return absl::OkStatus();
  return BadInput("there is a take {} already", Quoted(name));
}

}  // namespace

absl::Status CheckLabel(std::string_view what, std::string_view name) {
  constexpr size_t kLongest = 128;
  if (!name.empty() && name.size() <= kLongest) return absl::OkStatus();
  return BadInput("the name of a {} has 1 to {} bytes", what, kLongest);
}

absl::Status CheckHasTake(const Workspace& space) {
  if (space.record.take() != 0) return absl::OkStatus();
  return Refused(
      "there is no take yet; start a test first (`retake mode paused`)");
}

absl::Status ForkTake(Workspace& space, const v1::ForkRequest& request) {
  TakeTable& takes = space.timeline.takes();
  RETURN_IF_ERROR(CheckAllowed(v1::ACTION_FORK, space));
  if (!request.name().empty())
    RETURN_IF_ERROR(CheckFreeName(takes, request.name()));
  const Tick tick = request.has_tick() ? request.tick() : space.tick();
  RETURN_IF_ERROR(CheckWithinTake(space, tick));
  const Take& fork = space.timeline.Fork(space.take(), tick);
  if (!request.name().empty()) {
    takes.Change(
        fork, [&](v1::StoredTake& record) { record.set_name(request.name()); });
  }
  LogChange(space, fmt::format("fork the take {} at {}",
                               Quoted(fork.record.name()), space.When(tick)));
  return ShowTake(space, fork, tick);
}

absl::Status RenameTake(Workspace& space,
                        const v1::RenameTakeRequest& request) {
  RETURN_IF_ERROR(CheckAllowed(v1::ACTION_ORGANISE, space));
  TakeTable& takes = space.timeline.takes();
  ASSIGN_OR_RETURN(const Take* take, takes.Named(request.name()));
  if (request.name() == request.new_name()) return absl::OkStatus();
  RETURN_IF_ERROR(CheckFreeName(takes, request.new_name()));
  takes.Change(*take, [&](v1::StoredTake& record) {
    record.set_name(request.new_name());
  });
  LogChange(space,
            fmt::format("rename the take {} to {}", Quoted(request.name()),
                        Quoted(request.new_name())));
  return absl::OkStatus();
}

absl::Status DeleteTake(Workspace& space,
                        const v1::DeleteTakeRequest& request) {
  RETURN_IF_ERROR(CheckAllowed(v1::ACTION_ORGANISE, space));
  TakeTable& takes = space.timeline.takes();
  ASSIGN_OR_RETURN(const Take* take, takes.Named(request.name()));
  const uint64_t id = take->id();
  if (id == space.record.take() && IsTest(space.mode())) {
    return Refused(
        "the test is showing {}; switch to another take, or stop, first",
        Quoted(request.name()));
  }
  if (take->unsaved() && !request.force()) {
    return UnsavedWork(
        Refused("no file holds the inputs, markers or notes of {}, and "
                "deleting cannot be undone; export it first, or use --force",
                Quoted(request.name())));
  }
  RETURN_IF_ERROR(CheckMayDiscard(space, *take));
  LogChange(space, fmt::format("delete the take {}", Quoted(request.name())));
  takes.Delete(*take);
  space.checks.erase(id);
  space.history.ForgetIf([id](const v1::StoredAction& action) {
    return action.take() == id && action.revision() == 0;
  });
  if (id == space.record.take()) {
    space.record.set_take(takes.all().empty() ? 0
                                              : takes.all().rbegin()->first);
  }
  return absl::OkStatus();
}

}  // namespace retake
