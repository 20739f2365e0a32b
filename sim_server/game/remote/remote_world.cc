#include "sim_server/game/remote/remote_world.h"

#include <algorithm>

#include "common/hash.h"
#include "sim_server/game/advance.h"
#include "sim_server/game/remote/answers.h"
#include "sim_server/game/remote/rendering.h"

namespace retake {

absl::StatusOr<std::unique_ptr<World>> RemoteWorld::Init(
    Supervisor& game, const RevisionPtr& revision, const Report& report) {
  auto world = std::make_unique<RemoteWorld>(game, revision);
  ASSIGN_OR_RETURN(world->home_, game.Link());
  v1::Effects effects;
  RETURN_IF_ERROR(
      world->history_.Perform(*world->home_, world->number_, &effects)
          .status());
  RETURN_IF_ERROR(AsNonsense(
      "Init", TakeEffects(effects, {0, 0}, game.info().abilities().logs_reads(),
                          {.reads = report.reads})));
  return world;
}

absl::StatusOr<std::unique_ptr<World>> RemoteWorld::Load(
    Supervisor& game, std::string state, const RevisionPtr& revision) {
  auto world = std::make_unique<RemoteWorld>(game, revision);
  world->history_ = WorldHistory(revision, std::move(state));
  ASSIGN_OR_RETURN(world->home_, game.Link());
  ASSIGN_OR_RETURN(world->tick_,
                   world->history_.Perform(*world->home_, world->number_));
  return world;
}

RemoteWorld::RemoteWorld(Supervisor& game, const RevisionPtr& revision)
    : game_(game),
      number_(game.TakeWorldNumber()),
      revision_(revision),
      history_(revision) {}

absl::Status RemoteWorld::Step(Tick ticks, std::span<const v1::Input> orders,
                               const Report& report) {
  ASSIGN_OR_RETURN(GameLink* const link, Live());
  RETURN_IF_ERROR(game_.TakeUntoldEnding());
  if (report.hashes != nullptr) {
    if (!link->Implements("Hash")) RETURN_IF_ERROR(Hash().status());
    if (link->Implements("Hash") == false)
      return StepSingly(ticks, orders, report);
  }
  for (const Tick end = tick_ + ticks; tick_ < end;) {
    const Tick stride = std::min(end - tick_, kMostTicksPerCall);
    const size_t hashes = report.hashes != nullptr ? report.hashes->size() : 0;
    const size_t events = report.events != nullptr ? report.events->size() : 0;
    absl::Status stepped = Stride(stride, orders, report);
    if (stepped.ok()) continue;
    // The ticks before the fatal one were lost with the call. Without them, a
    // replay would end too early to show the fault.
    if (report.hashes != nullptr && report.hashes->size() == hashes) {
      if (report.events != nullptr) report.events->resize(events);
      home_.reset();
      StepSingly(stride - 1, orders, report).IgnoreError();
    }
    return stepped;
  }
  return absl::OkStatus();
}

absl::Status RemoteWorld::Intervene(const v1::WorldEdit& edit,
                                    const Report& report) {
  v1::Effects effects;
  const v1::Abilities& abilities = game_.info().abilities();
  if (abilities.intervenes()) {
    v1::InterveneRequest request;
    request.set_world(number_);
    *request.mutable_edit() = edit;
    if (edit.has_add()) request.set_added(EntityIdOf(edit.add().uuid()));
    ASSIGN_OR_RETURN(GameLink* const link, Live());
    ASSIGN_OR_RETURN(effects,
                     link->Call("Intervene", &GameStub::Intervene, request));
    history_.Add(std::move(request));
  } else {
    v1::Event& skipped = *effects.add_events();
    skipped.set_tick(tick_ + 1);
    skipped.set_type(v1::Event::TYPE_ORDER_SKIPPED);
    skipped.set_text("the game takes no edits with scope now");
  }
  RETURN_IF_ERROR(
      AsNonsense("Intervene", TakeEffects(effects, {tick_ + 1, tick_ + 1},
                                          abilities.logs_reads(), report)));
  return FailureOf("Intervene", effects);
}

absl::Status RemoteWorld::Patch(const RevisionPtr& next) {
  if (game_.info().abilities().patches()) {
    ASSIGN_OR_RETURN(GameLink* const link, Live());
    RETURN_IF_ERROR(CallPatch(*link, number_, *next));
    history_.AddPatch(next);
  } else if (next->digest() != revision_->digest()) {
    ASSIGN_OR_RETURN(std::string state, Save());
    history_ = WorldHistory(next, std::move(state));
    home_.reset();
  }
  revision_ = next;
  return absl::OkStatus();
}

absl::StatusOr<std::unique_ptr<World>> RemoteWorld::Clone() const {
  auto copy = std::make_unique<RemoteWorld>(game_, revision_);
  v1::CloneRequest request;
  request.set_world(copy->number_);
  request.set_source(number_);
  ASSIGN_OR_RETURN(GameLink* const link, Live());
  ASSIGN_OR_RETURN(const auto cloned,
                   link->TryCall("Clone", &GameStub::Clone, request));
  if (cloned) {
    copy->home_ = home_;
  } else {
    RETURN_IF_ERROR(Save().status());
  }
  copy->tick_ = tick_;
  copy->history_ = history_;
  return copy;
}

absl::StatusOr<std::string> RemoteWorld::Save() const {
  ASSIGN_OR_RETURN(GameLink* const link, Live());
  ASSIGN_OR_RETURN(v1::SavedState saved,
                   link->Call("Save", &GameStub::Save, Request()));
  history_ = WorldHistory(revision_, saved.state());
  return std::move(*saved.mutable_state());
}

absl::StatusOr<uint64_t> RemoteWorld::Hash() const {
  ASSIGN_OR_RETURN(GameLink* const link, Live());
  ASSIGN_OR_RETURN(const auto own,
                   link->TryCall("Hash", &GameStub::Hash, Request()));
  if (own) return own->hash();
  ASSIGN_OR_RETURN(const std::string state, Save());
  return HashBytes(state);
}

absl::StatusOr<v1::Scene> RemoteWorld::Render() const {
  ASSIGN_OR_RETURN(GameLink* const link, Live());
  ASSIGN_OR_RETURN(v1::Rendering rendering,
                   link->Call("Render", &GameStub::Render, Request()));
  absl::StatusOr<v1::Scene> scene = SceneOf(std::move(rendering), *revision_);
  RETURN_IF_ERROR(AsNonsense("Render", scene.status()));
  return scene;
}

absl::StatusOr<std::vector<v1::Field>> RemoteWorld::FieldsUnder(
    std::string_view name) const {
  v1::FieldsRequest request;
  request.set_world(number_);
  request.set_under(std::string(name));
  ASSIGN_OR_RETURN(GameLink* const link, Live());
  ASSIGN_OR_RETURN(auto list,
                   link->TryCall("Fields", &GameStub::Fields, request));
  if (!list) {
    ASSIGN_OR_RETURN(const v1::Scene scene, Render());
    list = FieldsOfScene(scene);
  }
  return TakeFields(*std::move(list), name);
}

absl::StatusOr<GameLink*> RemoteWorld::Live() const {
  ASSIGN_OR_RETURN(std::shared_ptr<GameLink> link, game_.Link());
  if (link != home_) {
    ASSIGN_OR_RETURN(const Tick reached, history_.Perform(*link, number_));
    if (reached != tick_) {
      return AsNonsense(
          "Load",
          BadInput("a world of tick {} came back at tick {}", tick_, reached));
    }
    home_ = std::move(link);
  }
  return home_.get();
}

v1::WorldRequest RemoteWorld::Request() const {
  v1::WorldRequest request;
  request.set_world(number_);
  return request;
}

absl::Status RemoteWorld::Stride(Tick ticks, std::span<const v1::Input> orders,
                                 const Report& report) {
  v1::StepRequest request;
  request.set_world(number_);
  request.set_ticks(ticks);
  request.set_hashes(report.hashes != nullptr);
  const auto due = InputsBetween(orders, tick_, tick_ + ticks);
  request.mutable_orders()->Add(due.begin(), due.end());
  ASSIGN_OR_RETURN(GameLink* const link, Live());
  ASSIGN_OR_RETURN(v1::Effects effects,
                   link->Call("Step", &GameStub::Step, request));

  const absl::Status failure = FailureOf("Step", effects);
  const Tick whole = effects.hashes_size();
  if (request.hashes() && (failure.ok() ? whole != ticks : whole >= ticks)) {
    return AsNonsense("Step",
                      BadInput("it gave {} hashes for {} ticks", whole, ticks));
  }
  RETURN_IF_ERROR(AsNonsense(
      "Step", TakeEffects(effects, {tick_ + 1, tick_ + ticks},
                          game_.info().abilities().logs_reads(), report)));
  if (request.hashes()) {
    report.hashes->insert(report.hashes->end(), effects.hashes().begin(),
                          effects.hashes().end());
  }
  RETURN_IF_ERROR(failure);
  tick_ += ticks;
  history_.Add(std::move(request));
  return absl::OkStatus();
}

absl::Status RemoteWorld::StepSingly(Tick ticks,
                                     std::span<const v1::Input> orders,
                                     const Report& report) {
  for (Tick i = 0; i < ticks; ++i) {
    // A tick without its hash is not whole, so its events must not count.
    std::vector<v1::Event> events;
    RETURN_IF_ERROR(
        Stride(1, orders, {.reads = report.reads, .events = &events}));
    ASSIGN_OR_RETURN(const uint64_t hash, Hash());
    report.hashes->push_back(hash);
    if (report.events != nullptr)
      std::ranges::move(events, std::back_inserter(*report.events));
  }
  return absl::OkStatus();
}

}  // namespace retake
