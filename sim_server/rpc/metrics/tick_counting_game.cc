#include "sim_server/rpc/metrics/tick_counting_game.h"

#include <utility>

namespace retake::rpc {
namespace {

using WorldResult = absl::StatusOr<std::unique_ptr<World>>;

class TickCountingWorld final : public ForwardingWorld {
 public:
  static WorldResult Around(WorldResult world, std::atomic<uint64_t>& ticks) {
    if (!world.ok()) return world;
    return std::make_unique<TickCountingWorld>(*std::move(world), ticks);
  }

  TickCountingWorld(std::unique_ptr<World> world, std::atomic<uint64_t>& ticks)
      : ForwardingWorld(std::move(world)), ticks_(ticks) {}

  absl::Status Step(Tick ticks, std::span<const v1::Input> orders,
                    const Report& report) override {
    absl::Status status = real().Step(ticks, orders, report);
    if (status.ok()) ticks_ += ticks;
    return status;
  }
  WorldResult Clone() const override { return Around(real().Clone(), ticks_); }

 private:
  std::atomic<uint64_t>& ticks_;
};

}  // namespace

WorldResult TickCountingGame::Init(const RevisionPtr& revision,
                                   const Report& report) const {
  return TickCountingWorld::Around(real().Init(revision, report), ticks_);
}

WorldResult TickCountingGame::Load(std::string_view state,
                                   const RevisionPtr& revision) const {
  return TickCountingWorld::Around(real().Load(state, revision), ticks_);
}

}  // namespace retake::rpc
