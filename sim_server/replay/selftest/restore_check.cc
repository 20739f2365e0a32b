#include "sim_server/replay/selftest/restore_check.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "common/status.h"
#include "sim_server/game/advance.h"
#include "sim_server/game/game_lost.h"

namespace retake {
namespace {

StepRecord RecordStep(World& world, std::span<const v1::Input> inputs) {
  StepRecord step;
  step.status = Advance(world, world.tick() + 1, inputs,
                        {&step.reads, &step.events, &step.hashes});
  return step;
}

std::optional<Mismatch> CompareTicks(Tick original, Tick restored) {
  if (original == restored) return std::nullopt;
  return Mismatch{Mismatch::Aspect::kField,
                  {"tick", std::to_string(original), std::to_string(restored)}};
}

// One play from the start, with an original that is never restored.
class RestoreRun {
 public:
  RestoreRun(const RestorePlan& plan, const GameMaker& make_game)
      : plan_(plan), make_game_(make_game) {}

  // Checks the ticks from `first` on.
  RestoreCheck Play(Tick first, const std::function<void(Tick)>& reached) {
    check_.game_error = Start(first);
    for (Tick tick = first;
         tick <= plan_.end_tick && check_.game_error.ok() && !check_.fault;
         ++tick) {
      if (reached) reached(tick);
      check_.ticks_checked = tick + 1;
      check_.game_error = CheckTick(tick);
    }
    return check_;
  }

 private:
  absl::Status Start(Tick first) {
    ASSIGN_OR_RETURN(game_, make_game_());
    ASSIGN_OR_RETURN(original_, game_->Init(plan_.revision, {}));
    RETURN_IF_ERROR(Advance(*original_, first, plan_.inputs));
    ASSIGN_OR_RETURN(state_, SaveAndHash(*original_));
    return absl::OkStatus();
  }

  absl::Status CheckTick(Tick tick) {
    bool after_step = false;
    const auto faulty = [&](const std::optional<Mismatch>& found) {
      if (found) {
        check_.fault = {*found, tick, after_step};
      }
      return found.has_value();
    };
    if (fresh_ == nullptr || tick % plan_.fresh_stride == 0) {
      fresh_.reset();
      ASSIGN_OR_RETURN(fresh_, make_game_());
    }
    const auto loaded = fresh_->Load(state_.bytes, plan_.revision);
    if (IsGameLost(loaded.status())) return loaded.status();
    if (faulty(CompareErrors("loading", {}, loaded.status()))) return {};
    World& restored = **loaded;
    if (faulty(CompareTicks(tick, restored.tick()))) return {};
    const bool last = tick == plan_.end_tick;
    if (faulty(Compare(restored, last || tick % plan_.field_stride == 0)) ||
        last) {
      return {};
    }

    after_step = true;
    const StepRecord ours = RecordStep(*original_, plan_.inputs);
    if (IsGameLost(ours.status)) return ours.status;
    const StepRecord theirs = RecordStep(restored, plan_.inputs);
    if (faulty(CompareErrors("stepping", ours.status, theirs.status)))
      return {};
    RETURN_IF_ERROR(ours.status);
    ASSIGN_OR_RETURN(state_, SaveAndHash(*original_));
    if (!faulty(Compare(restored, false))) faulty(CompareReports(ours, theirs));
    return {};
  }

  // A field names a fault better than a hash or a byte does.
  std::optional<Mismatch> Compare(const World& restored,
                                  bool with_fields) const {
    const absl::StatusOr<SavedState> copy = SaveAndHash(restored);
    std::optional<Mismatch> found =
        copy.ok() ? CompareStates(state_, *copy)
                  : CompareErrors("saving", {}, copy.status());
    if (found || with_fields) {
      if (auto field = CompareFields(*original_, restored)) return field;
    }
    return found;
  }

  const RestorePlan& plan_;
  const GameMaker& make_game_;
  std::unique_ptr<Game> game_;
  std::unique_ptr<World> original_;
  // Takes the restored worlds.
  std::unique_ptr<Game> fresh_;
  // Of `original_`.
  SavedState state_;
  RestoreCheck check_;
};

}  // namespace

RestoreCheck CheckRestores(const RestorePlan& plan, const GameMaker& make_game,
                           const std::function<void(Tick)>& reached) {
  RestoreCheck check = RestoreRun(plan, make_game).Play(0, reached);
  if (!check.fault || plan.field_stride == 1) return check;

  // The cause may be a field that went astray since fields were last compared.
  RestorePlan closer = plan;
  closer.field_stride = 1;
  closer.end_tick = check.fault->tick;
  const Tick first =
      closer.end_tick - std::min(closer.end_tick, plan.field_stride);
  RestoreCheck cause = RestoreRun(closer, make_game).Play(first, nullptr);
  return cause.fault ? std::move(cause) : std::move(check);
}

}  // namespace retake
