#include "sim_server/session/views.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "sim_server/session/modes.h"
#include "sim_server/session/pictures.h"
#include "sim_server/session/presence.h"
#include "sim_server/session/transport.h"
#include "sim_server/timeline/ranges.h"

namespace retake {
namespace {

v1::SessionStatus SharedStatus(Workspace& space) {
  v1::SessionStatus status;
  status.set_mode(space.mode());
  status.set_shared_tick(space.tick());
  status.set_revision(space.document.number());
  status.set_dirty(space.dirty());
  status.set_epoch(space.record.epoch());
  status.set_tick_ms(space.tick_ms());
  status.set_scenario(space.document.head()->unlogged_statics().info().name());
  status.set_last_change(space.record.last_change());
  *status.mutable_pace() = space.record.pace();
  if (space.record.has_failure()) {
    *status.mutable_failure() = space.record.failure();
  }
  ListMembers(space, status);
  if (space.record.take() == 0) return status;

  const Take& take = space.take();
  status.set_take(take.record.name());
  status.set_end_tick(take.end());
  *status.mutable_ranges() =
      RangesOf(space.timeline.SurveyOf(take), take, space.document);
  *status.mutable_markers() = take.record.markers();
  if (const CheckRecord* check = space.CheckOf(take)) {
    *status.mutable_check() = check->status;
  }
  return status;
}

absl::StatusOr<uint64_t> HashOrRetreat(Workspace& space,
                                       const v1::Caller& caller) {
  absl::StatusOr<uint64_t> hash = HashFor(space, caller);
  if (hash.ok()) return hash;
  const Tick wanted = space.tick();
  NoteGameFailure(space, hash.status());
  return space.tick() == wanted ? hash : HashFor(space, caller);
}

// The fields that SharedStatus leaves out. Showing a tick may simulate it, and
// so change the ranges: this comes first.
v1::SessionStatus OwnStatus(Workspace& space, const v1::Caller& caller) {
  const absl::StatusOr<uint64_t> hash =
      IsTest(space.mode()) ? HashOrRetreat(space, caller) : 0;
  const std::optional<Tick> private_tick = space.PrivateTick(caller);
  const Tick tick = private_tick.value_or(space.tick());
  v1::SessionStatus status;
  status.set_user(caller.user());
  status.set_role(RoleOf(caller));
  status.set_tick(tick);
  status.set_detached(private_tick.has_value());
  status.set_notice(space.record.notice());
  status.set_input_route(private_tick || RoleOf(caller) == v1::ROLE_VIEWER
                             ? v1::INPUT_ROUTE_CAMERA
                             : InputRouteOf(space.mode()));
  ListActions(space, caller, status);
  if (!IsTest(space.mode())) return status;

  if (hash.ok()) status.set_hash(*hash);
  const Take& take = space.take();
  status.set_tick_status(space.timeline.SurveyOf(take).At(tick).status);
  if (const v1::Input* seen = take.ViewAt(tick)) {
    *status.mutable_view() = seen->view();
  }
  return status;
}

void AddScene(Workspace& space, const v1::Caller& caller, Frame& frame) {
  if (space.mode() == v1::MODE_RECOVERY) return;
  if (!frame.own.detached())
    frame.scene = PreviewScene(space).value_or(nullptr);
  if (frame.scene != nullptr) {
    // No replay gives an edit that is half made.
    if (IsTest(space.mode()))
      frame.own.set_tick_status(v1::TICK_STATUS_INVALID);
  } else if (const auto scene = SceneFor(space, caller); scene.ok()) {
    frame.scene = *scene;
  } else {
    NoteGameFailure(space, scene.status());
    frame.own.set_notice(space.record.notice());
  }
}

}  // namespace

v1::SessionStatus StatusOf(Workspace& space) {
  v1::SessionStatus status = OwnStatus(space, space.caller);
  status.MergeFrom(SharedStatus(space));
  return status;
}

absl::StatusOr<v1::Snapshot> SnapshotOf(Workspace& space, bool with_scene) {
  v1::Snapshot snapshot;
  if (with_scene) {
    ASSIGN_OR_RETURN(const ScenePtr scene, SceneFor(space, space.caller));
    *snapshot.mutable_scene() = *scene;
  }
  *snapshot.mutable_status() = StatusOf(space);
  return snapshot;
}

void PublishFrames(Workspace& space) {
  std::vector<std::pair<const Member*, Frame>> frames;
  for (const auto& [key, member] : space.members.all()) {
    if (member.feeds.empty()) continue;
    Frame& frame = frames.emplace_back(&member, Frame()).second;
    frame.own = OwnStatus(space, member.caller);
    if (std::ranges::any_of(member.feeds, &FrameFeed::with_scenes)) {
      AddScene(space, member.caller, frame);
    }
  }
  const auto shared = std::make_shared<v1::SessionStatus>(SharedStatus(space));
  for (auto& [member, frame] : frames) {
    frame.shared = shared;
    for (const auto& feed : member->feeds) feed->Publish(frame);
  }
}

v1::TakeList TakesOf(const Workspace& space) {
  v1::TakeList list;
  for (const auto& [id, take] : space.timeline.takes().all()) {
    v1::TakeSummary& summary = *list.add_takes();
    summary.set_name(take.record.name());
    summary.set_end_tick(take.end());
    if (take.record.parent() != 0) {
      summary.set_parent(
          space.timeline.takes().at(take.record.parent()).record.name());
      summary.set_fork_tick(take.record.fork_tick());
    }
    summary.set_note(take.record.note());
    *summary.mutable_expectations() = take.record.expectations();
    summary.set_current(id == space.record.take());
    *summary.mutable_ranges() =
        RangesOf(space.timeline.SurveyOf(take), take, space.document);
  }
  return list;
}

}  // namespace retake
