#include "sim_server/rts/rts_world.h"

#include <utility>

#include "common/status.h"
#include "sim_server/game/advance.h"
#include "sim_server/rts/edits/intervene.h"
#include "sim_server/rts/edits/patch.h"
#include "sim_server/rts/state/codec.h"
#include "sim_server/rts/state/fields.h"
#include "sim_server/rts/state/scene.h"
#include "sim_server/rts/systems/step.h"

namespace retake::rts {
namespace {

class RtsWorld final : public World {
 public:
  RtsWorld(State state, RevisionPtr revision, NavigationCache& cache)
      : state_(std::move(state)),
        statics_(std::make_unique<Statics>(std::move(revision))),
        cache_(cache) {}

  Tick tick() const override { return state_.tick; }

  absl::Status Step(Tick ticks, std::span<const v1::Input> orders,
                    const Report& report) override {
    interventions_.Finish();
    if (!context_) {
      context_ = std::make_unique<Context>(state_, *statics_, cache_);
    }
    context_->events = report.events;
    StaticData::Logging logging(statics_->data(), report.reads, tick() + 1);
    for (Tick done = 0; done < ticks; ++done) {
      logging.Affect(tick() + 1);
      RETURN_IF_ERROR(
          StepOnce(*context_, InputsBetween(orders, tick(), tick() + 1)));
      if (report.hashes != nullptr) report.hashes->push_back(HashState(state_));
    }
    return absl::OkStatus();
  }

  absl::Status Intervene(const v1::WorldEdit& edit,
                         const Report& report) override {
    const StaticData::Logging logging(statics_->data(), report.reads,
                                      tick() + 1);
    const std::string_view hindrance = interventions_.Apply(edit, *statics_);
    if (!hindrance.empty() && report.events != nullptr) {
      v1::Event& event = report.events->emplace_back();
      event.set_tick(tick() + 1);
      event.set_type(v1::Event::TYPE_ORDER_SKIPPED);
      event.set_subject("intervention");
      event.set_text(std::string(hindrance));
    }
    return absl::OkStatus();
  }

  absl::Status Patch(const RevisionPtr& next) override {
    const RevisionPtr before = statics_->revision();
    if (before == next) return absl::OkStatus();
    interventions_.Finish();
    context_.reset();
    statics_ = std::make_unique<Statics>(next);
    PatchState(state_, *before, *statics_);
    return absl::OkStatus();
  }

  absl::StatusOr<std::unique_ptr<World>> Clone() const override {
    return MakeWorld(state(), statics_->revision(), cache_);
  }
  absl::StatusOr<std::string> Save() const override {
    return SaveState(state());
  }
  absl::StatusOr<uint64_t> Hash() const override { return HashState(state()); }
  absl::StatusOr<v1::Scene> Render() const override {
    return SceneOf(state(), *statics_);
  }
  absl::StatusOr<std::vector<v1::Field>> Fields() const override {
    return FieldsUnder("");
  }
  absl::StatusOr<std::vector<v1::Field>> FieldsUnder(
      std::string_view name) const override {
    return FieldsOf(state(), statics_->revision()->unlogged_statics(), name);
  }

 private:
  const State& state() const {
    interventions_.Finish();
    return state_;
  }

  State state_;
  mutable Interventions interventions_{state_};
  std::unique_ptr<Statics> statics_;
  NavigationCache& cache_;
  // Made by the first step, so a world that is only looked at never pays for
  // it.
  std::unique_ptr<Context> context_;
};

}  // namespace

std::unique_ptr<World> MakeWorld(State state, RevisionPtr revision,
                                 NavigationCache& cache) {
  return std::make_unique<RtsWorld>(std::move(state), std::move(revision),
                                    cache);
}

}  // namespace retake::rts
