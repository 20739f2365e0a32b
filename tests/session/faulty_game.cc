#include "tests/session/faulty_game.h"

#include <utility>

#include "common/status.h"
#include "sim_server/game/advance.h"
#include "sim_server/rts/rts_game.h"

namespace retake {
namespace {

void HideReads(const FaultyGame& game, const Report& report) {
  if (report.reads == nullptr || game.unlogged.empty()) return;
  std::erase_if(*report.reads, [&game](const auto& read) {
    return read.first.starts_with(game.unlogged);
  });
}

class FaultyWorld : public World {
 public:
  static absl::StatusOr<std::unique_ptr<World>> Wrap(
      const FaultyGame& game, absl::StatusOr<std::unique_ptr<World>> real) {
    RETURN_IF_ERROR(real.status());
    return std::make_unique<FaultyWorld>(game, *std::move(real));
  }

  FaultyWorld(const FaultyGame& game, std::unique_ptr<World> real)
      : game_(game), real_(std::move(real)) {}

  absl::Status Step(Tick ticks, std::span<const v1::Input> orders,
                    const Report& report) override {
    const Tick crash = game_.crash_tick;
    const bool crashes = crash >= tick() && crash < tick() + ticks;
    const Tick whole = crashes ? crash - tick() : ticks;
    game_.ticks_stepped += whole;
    RETURN_IF_ERROR(real_->Step(
        whole, InputsBetween(orders, tick(), tick() + whole), report));
    HideReads(game_, report);
    return crashes ? Internal("planted crash") : absl::OkStatus();
  }

  Tick tick() const override { return real_->tick(); }
  absl::Status Intervene(const v1::WorldEdit& edit,
                         const Report& report) override {
    return real_->Intervene(edit, report);
  }
  absl::Status Patch(const RevisionPtr& next) override {
    return real_->Patch(next);
  }
  absl::StatusOr<std::unique_ptr<World>> Clone() const override {
    return Wrap(game_, real_->Clone());
  }
  absl::StatusOr<std::string> Save() const override { return real_->Save(); }
  absl::StatusOr<uint64_t> Hash() const override { return real_->Hash(); }
  absl::StatusOr<v1::Scene> Render() const override { return real_->Render(); }
  absl::StatusOr<std::vector<v1::Field>> Fields() const override {
    return real_->Fields();
  }

 private:
  const FaultyGame& game_;
  std::unique_ptr<World> real_;
};

}  // namespace

FaultyGame::FaultyGame() : real_(rts::MakeGame()) { described = real_->info(); }

absl::StatusOr<v1::Scenario> FaultyGame::Example(std::string_view name) const {
  return real_->Example(name);
}

absl::Status FaultyGame::CheckStatics(const v1::Scenario& statics) const {
  return real_->CheckStatics(statics);
}

absl::StatusOr<std::unique_ptr<World>> FaultyGame::Init(
    const RevisionPtr& revision, const Report& report) const {
  if (init_fails) return Internal("planted failure of Init");
  auto world = real_->Init(revision, report);
  HideReads(*this, report);
  return FaultyWorld::Wrap(*this, std::move(world));
}

absl::StatusOr<std::unique_ptr<World>> FaultyGame::Load(
    std::string_view state, const RevisionPtr& revision) const {
  return FaultyWorld::Wrap(*this, real_->Load(state, revision));
}

}  // namespace retake
