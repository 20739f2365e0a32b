#include "sim_server/session/transitions.h"

#include <functional>
#include <initializer_list>
#include <memory>
#include <utility>

#include "common/contained.h"
#include "common/error_detail.h"
#include "sim_server/session/edit_view.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/pictures.h"
#include "sim_server/session/transport.h"

namespace retake {
namespace {

struct Stage {
  v1::TransitionStep step;
  const char* doing;
  std::function<absl::Status()> work;
};

// For a step that can fail only by running out of memory.
std::function<absl::Status()> Surely(std::function<void()> work) {
  return [work = std::move(work)] {
    work();
    return absl::OkStatus();
  };
}

absl::Status GoThrough(Workspace& space, v1::Mode to,
                       std::initializer_list<Stage> stages) {
  v1::Transition& transition = space.transition.emplace();
  transition.set_to(to);
  transition.set_total(stages.size());
  for (const Stage& stage : stages) {
    transition.set_step(stage.step);
    transition.set_doing(stage.doing);
    transition.set_done(&stage - stages.begin());
    space.members.Announce(transition);
    RETURN_IF_ERROR(Contained(stage.work));
    if (space.options.after_step) {
      RETURN_IF_ERROR(space.options.after_step(transition));
    }
  }
  return absl::OkStatus();
}

Stage CancelInteractions(Workspace& space) {
  return {
      v1::TRANSITION_STEP_CANCEL_INTERACTIONS, "cancelling interactions",
      Surely([&space] {
        space.members.CancelInteractions("was cancelled by a change of mode");
      })};
}

Stage ChangeMode(Workspace& space, v1::Mode mode) {
  return {v1::TRANSITION_STEP_CHANGE_MODE, "changing the mode",
          Surely([&space, mode] { SwitchMode(space, mode); })};
}

void ReleaseWorld(Workspace& space) {
  space.metronome.Halt();
  space.timeline.Release();
  space.pictures = {};
}

void RaiseEpoch(Workspace& space) {
  space.record.set_epoch(space.record.epoch() + 1);
  space.record.set_tick(0);
  space.record.clear_notice();
  space.members.ForgetWorld();
}

}  // namespace

// Nobody sees what a step has done until the last one is stored.
absl::Status EnterTest(Workspace& space, v1::Mode mode, const Take* take) {
  const auto capture = [&] {
    if (take == nullptr) take = &space.timeline.takes().Create();
    space.record.set_take(take->id());
    space.record.set_tick(0);
  };
  const auto start_clock = [&] {
    space.metronome.Halt();
    if (IsRunning(mode)) space.metronome.Start(BeatOf(space, mode).period);
  };
  const auto route_input = [&] {
    for (auto& [key, member] : space.members.all()) {
      member.test_selection = member.design_selection;
    }
  };
  return GoThrough(
      space, mode,
      {CancelInteractions(space),
       {v1::TRANSITION_STEP_CAPTURE_REVISION, "capturing the revision",
        Surely(capture)},
       {v1::TRANSITION_STEP_BUILD_WORLD, "building the world",
        [&] { return space.Show().status(); }},
       {v1::TRANSITION_STEP_START_CLOCK, "starting the clock",
        Surely(start_clock)},
       {v1::TRANSITION_STEP_ROUTE_INPUT, "routing input", Surely(route_input)},
       {v1::TRANSITION_STEP_PUBLISH_SNAPSHOT, "drawing the first frame",
        [&] { return WorldScene(space).status(); }},
       ChangeMode(space, mode)});
}

absl::Status Stop(Workspace& space) {
  EditViewBuilder builder(*space.document.head());
  std::shared_ptr<const v1::Scene> scene;
  std::shared_ptr<const PickIndex> picks;
  const auto bind_looks = [&] {
    builder.BindLooks();
    scene = std::make_shared<v1::Scene>(std::move(builder).Finish());
  };
  const auto publish = [&] {
    space.pictures.shared = {space.document.head()->digest(), 0, scene};
    space.pictures.picks = picks;
  };
  return GoThrough(
      space, v1::MODE_DESIGN,
      {CancelInteractions(space),
       {v1::TRANSITION_STEP_RELEASE_WORLD, "releasing the world",
        Surely([&] { ReleaseWorld(space); })},
       {v1::TRANSITION_STEP_RESOLVE_REFERENCES, "resolving references",
        [&] { return builder.ResolveReferences(); }},
       {v1::TRANSITION_STEP_COMPUTE_TRANSFORMS, "placing the objects",
        Surely([&] { builder.ComputeTransforms(); })},
       {v1::TRANSITION_STEP_BIND_LOOKS, "binding looks", Surely(bind_looks)},
       {v1::TRANSITION_STEP_BUILD_PICK_DATA, "building pick data",
        Surely([&] { picks = std::make_shared<PickIndex>(*scene); })},
       {v1::TRANSITION_STEP_RAISE_EPOCH, "raising the epoch",
        Surely([&] { RaiseEpoch(space); })},
       {v1::TRANSITION_STEP_PUBLISH_SNAPSHOT, "drawing the first frame",
        Surely(publish)},
       ChangeMode(space, v1::MODE_DESIGN)});
}

absl::Status TransitionError(v1::Transition transition,
                             const absl::Status& cause) {
  transition.set_cause(MessageOf(cause));
  const std::string message =
      transition.to() == v1::MODE_DESIGN
          ? fmt::format(
                "Stop failed while {}: {}; the scenario is whole, and "
                "the session is in recovery (`retake recover`)",
                transition.doing(), transition.cause())
          : fmt::format(
                "the test could not start while {}: {}; the session "
                "stays in design mode",
                transition.doing(), transition.cause());
  v1::ErrorDetail detail;
  *detail.mutable_transition() = std::move(transition);
  return WithDetail({cause.code(), message}, detail);
}

void NoteFailure(Workspace& space, const v1::Transition& failure) {
  if (failure.to() == v1::MODE_DESIGN && IsTest(space.mode())) {
    ReleaseWorld(space);
    RaiseEpoch(space);
    SwitchMode(space, v1::MODE_RECOVERY);
  }
  *space.record.mutable_failure() = failure;
}

}  // namespace retake
