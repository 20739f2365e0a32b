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

class FaultyWorld : public ForwardingWorld {
 public:
  static absl::StatusOr<std::unique_ptr<World>> Wrap(
      const FaultyGame& game, absl::StatusOr<std::unique_ptr<World>> real) {
    RETURN_IF_ERROR(real.status());
    return std::make_unique<FaultyWorld>(game, *std::move(real));
  }

  FaultyWorld(const FaultyGame& game, std::unique_ptr<World> real)
      : ForwardingWorld(std::move(real)), game_(game) {
    ++game_.live_worlds;
  }
  ~FaultyWorld() override { --game_.live_worlds; }

  absl::Status Step(Tick ticks, std::span<const v1::Input> orders,
                    const Report& report) override {
    const Tick crash = game_.crash_tick;
    const bool crashes = crash >= tick() && crash < tick() + ticks;
    const Tick whole = crashes ? crash - tick() : ticks;
    game_.ticks_stepped += whole;
    RETURN_IF_ERROR(real().Step(
        whole, InputsBetween(orders, tick(), tick() + whole), report));
    HideReads(game_, report);
    return crashes ? Internal("planted crash") : absl::OkStatus();
  }

  absl::StatusOr<std::unique_ptr<World>> Clone() const override {
    return Wrap(game_, real().Clone());
  }

 private:
  const FaultyGame& game_;
};

}  // namespace

FaultyGame::FaultyGame() : FaultyGame(rts::MakeGame()) {}

FaultyGame::FaultyGame(std::unique_ptr<Game> game)
    : ForwardingGame(std::move(game)), described(real().info()) {}

absl::StatusOr<std::unique_ptr<World>> FaultyGame::Init(
    const RevisionPtr& revision, const Report& report) const {
  if (init_fails) return Internal("planted failure of Init");
  auto world = real().Init(revision, report);
  HideReads(*this, report);
  return FaultyWorld::Wrap(*this, std::move(world));
}

absl::StatusOr<std::unique_ptr<World>> FaultyGame::Load(
    std::string_view state, const RevisionPtr& revision) const {
  return FaultyWorld::Wrap(*this, real().Load(state, revision));
}

}  // namespace retake
