// retake-replay, with a game that misbehaves in the step that carries out a
// move order to one of the places below. With FAULTY_RULES_VERSION=N, it claims
// that rules version.

#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <iostream>
#include <list>
#include <memory>
#include <string>
#include <utility>

#include "common/status.h"
#include "sim_server/game/advance.h"
#include "sim_server/game/forwarding_game.h"
#include "sim_server/replay/tool.h"
#include "sim_server/rts/rts_game.h"

namespace retake {
namespace {

constexpr double kCrashAtX = 101.25;
constexpr double kHangAtX = 102.25;
constexpr double kEatMemoryAtX = 103.25;
constexpr double kFailAtX = 104.25;

absl::Status Misbehave(const v1::Order& order) {
  const double x = order.move().x();
  if (x == kCrashAtX) {
    std::cout << "the faulty game" << std::endl;
    std::cerr << "is about to crash" << std::endl;
    // Past any sanitizer's handler.
    std::signal(SIGSEGV, SIG_DFL);
    raise(SIGSEGV);
  }
  if (x == kHangAtX) {
    while (true) pause();
  }
  if (x == kEatMemoryAtX) {
    static std::list<std::string> hoard;
    while (true) hoard.emplace_back(8 << 20, 'x');
  }
  return x == kFailAtX ? Internal("the faulty game gives up")
                       : absl::OkStatus();
}

using MadeWorld = absl::StatusOr<std::unique_ptr<World>>;

class FaultyWorld : public ForwardingWorld {
 public:
  using ForwardingWorld::ForwardingWorld;

  static MadeWorld Wrap(MadeWorld world) {
    if (!world.ok()) return world;
    return std::make_unique<FaultyWorld>(*std::move(world));
  }

  absl::Status Step(Tick ticks, std::span<const v1::Input> orders,
                    const Report& report) override {
    for (Tick step = 0; step < ticks; ++step) {
      const auto due = InputsBetween(orders, tick(), tick() + 1);
      for (const v1::Input& input : due) {
        RETURN_IF_ERROR(Misbehave(input.order()));
      }
      RETURN_IF_ERROR(real().Step(1, due, report));
    }
    return absl::OkStatus();
  }

  MadeWorld Clone() const override { return Wrap(real().Clone()); }
};

class FaultyGame : public ForwardingGame {
 public:
  FaultyGame() : ForwardingGame(rts::MakeGame()), info_(real().info()) {
    if (const char* version = std::getenv("FAULTY_RULES_VERSION")) {
      info_.mutable_rules()->set_version(std::stoul(version));
    }
  }

  const v1::GameInfo& info() const override { return info_; }
  MadeWorld Init(const RevisionPtr& revision,
                 const Report& report) const override {
    return FaultyWorld::Wrap(real().Init(revision, report));
  }
  MadeWorld Load(std::string_view state,
                 const RevisionPtr& revision) const override {
    return FaultyWorld::Wrap(real().Load(state, revision));
  }

 private:
  v1::GameInfo info_;
};

}  // namespace
}  // namespace retake

int main(int argc, char** argv) {
  return retake::RunReplayTool(
      argc, argv, [] { return std::make_unique<retake::FaultyGame>(); });
}
