#ifndef SIM_SERVER_GAME_FORWARDING_GAME_H_
#define SIM_SERVER_GAME_FORWARDING_GAME_H_

#include <memory>
#include <utility>

#include "sim_server/game/game.h"

// Bases for wrappers that observe a real game, or plant a fault in it.
namespace retake {

// Leaves Clone to the wrapper, which knows its own state.
class ForwardingWorld : public World {
 public:
  explicit ForwardingWorld(std::unique_ptr<World> real)
      : real_(std::move(real)) {}

  Tick tick() const override { return real_->tick(); }
  absl::Status Step(Tick ticks, std::span<const v1::Input> orders,
                    const Report& report) override {
    return real_->Step(ticks, orders, report);
  }
  absl::Status Intervene(const v1::WorldEdit& edit,
                         const Report& report) override {
    return real_->Intervene(edit, report);
  }
  absl::Status Patch(const RevisionPtr& next) override {
    return real_->Patch(next);
  }
  absl::StatusOr<std::string> Save() const override { return real_->Save(); }
  absl::StatusOr<uint64_t> Hash() const override { return real_->Hash(); }
  absl::StatusOr<v1::Scene> Render() const override { return real_->Render(); }
  absl::StatusOr<std::vector<v1::Field>> Fields() const override {
    return real_->Fields();
  }
  absl::StatusOr<std::vector<v1::Field>> FieldsUnder(
      std::string_view name) const override {
    return real_->FieldsUnder(name);
  }

 protected:
  World& real() const { return *real_; }

 private:
  std::unique_ptr<World> real_;
};

// Leaves Init and Load to the wrapper, which wraps their worlds.
class ForwardingGame : public Game {
 public:
  explicit ForwardingGame(std::unique_ptr<Game> real)
      : real_(std::move(real)) {}

  const v1::GameInfo& info() const override { return real_->info(); }
  uint64_t deaths() const override { return real_->deaths(); }
  absl::StatusOr<v1::Scenario> Example(std::string_view name) const override {
    return real_->Example(name);
  }
  absl::Status CheckStatics(const v1::Scenario& statics) const override {
    return real_->CheckStatics(statics);
  }
  absl::StatusOr<v1::Findings> Lint(
      const RevisionPtr& revision) const override {
    return real_->Lint(revision);
  }

 protected:
  const Game& real() const { return *real_; }

 private:
  std::unique_ptr<Game> real_;
};

}  // namespace retake

#endif  // SIM_SERVER_GAME_FORWARDING_GAME_H_
