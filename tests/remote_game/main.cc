// The built-in game, with the fault that its first argument names. A second
// names the file whose digest it declares as its build.
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <memory>
#include <string>
#include <vector>

#include "common/files.h"
#include "common/hash.h"
#include "common/status.h"
#include "sim_server/game/forwarding_game.h"
#include "sim_server/game/sdk/serve.h"
#include "sim_server/rts/rts_game.h"

namespace retake {
namespace {

constexpr Tick kFatalTick = 7;

class UnrulyWorld : public ForwardingWorld {
 public:
  UnrulyWorld(std::unique_ptr<World> real, std::string fault)
      : ForwardingWorld(std::move(real)), fault_(std::move(fault)) {}

  absl::Status Step(Tick ticks, std::span<const v1::Input> orders,
                    const Report& report) override {
    if (tick() < kFatalTick && tick() + ticks >= kFatalTick) Die();
    if (fault_ == "crash-on-order" && !orders.empty()) raise(SIGSEGV);
    // The file says that it has died once.
    if (fault_.starts_with("/") && !orders.empty() && !ReadFile(fault_).ok()) {
      RETURN_IF_ERROR(WriteFile(fault_, ""));
      raise(SIGKILL);
    }
    if (fault_ == "deaf") orders = {};
    RETURN_IF_ERROR(real().Step(ticks, orders, report));
    if (fault_ == "hashes" && report.hashes != nullptr)
      report.hashes->push_back(1);
    if (fault_ == "event") report.events->emplace_back().set_tick(tick() + 1);
    if (fault_ == "late-read") (*report.reads)["seed"] = tick() + 1;
    if (fault_ == "misspelt-read") (*report.reads)["template.house"] = 0;
    return absl::OkStatus();
  }

  absl::StatusOr<v1::Scene> Render() const override {
    ASSIGN_OR_RETURN(v1::Scene scene, real().Render());
    if (fault_ == "column" || (fault_ == "column-later" && tick() > 2))
      scene.mutable_entities()->mutable_x()->RemoveLast();
    if (fault_ == "terrain") scene.mutable_terrain()->add_heights(0);
    if (fault_ == "ids")
      scene.mutable_entities()->mutable_id()->SwapElements(0, 1);
    if (fault_ == "throw") throw std::runtime_error("no canvas");
    return scene;
  }

  absl::StatusOr<std::unique_ptr<World>> Clone() const override {
    return real().Clone();
  }

 private:
  void Die() const {
    std::fputs("the end is \x1b[2Jnear\n", stderr);
    if (fault_ == "crash") raise(SIGSEGV);
    if (fault_ == "throw-in-step") throw std::runtime_error("no legs");
    while (fault_ == "hang") pause();
    for (std::vector<std::string> hoard; fault_ == "hoard";) {
      hoard.emplace_back(size_t{64} << 20, 'x');
    }
  }

  std::string fault_;
};

class UnrulyGame : public ForwardingGame {
 public:
  UnrulyGame(std::string fault, const std::string& source)
      : ForwardingGame(rts::MakeGame()),
        fault_(std::move(fault)),
        info_(real().info()) {
    const absl::StatusOr<std::string> code = ReadFile(source);
    info_.set_build(code.ok() ? std::to_string(HashBytes(*code)) : "");
    if (fault_ == "unnamed") info_.mutable_rules()->set_game("game");
    if (fault_ == "no-reads") info_.mutable_abilities()->clear_logs_reads();
    if (fault_ == "no-tick") info_.mutable_rules()->clear_tick_ms();
  }

  const v1::GameInfo& info() const override { return info_; }

  absl::StatusOr<std::unique_ptr<World>> Init(
      const RevisionPtr& revision, const Report& report) const override {
    ASSIGN_OR_RETURN(auto world, real().Init(revision, report));
    return std::make_unique<UnrulyWorld>(std::move(world), fault_);
  }

  absl::StatusOr<std::unique_ptr<World>> Load(
      std::string_view state, const RevisionPtr& revision) const override {
    ASSIGN_OR_RETURN(auto world, real().Load(state, revision));
    return std::make_unique<UnrulyWorld>(std::move(world), fault_);
  }

 private:
  std::string fault_;
  v1::GameInfo info_;
};

}  // namespace
}  // namespace retake

int main(int argc, char** argv) {
  return retake::ServeGame(
      retake::UnrulyGame(argc > 1 ? argv[1] : "", argc > 2 ? argv[2] : ""));
}
