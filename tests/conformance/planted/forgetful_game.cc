#include <utility>

#include "common/status.h"
#include "sim_server/game/forwarding_game.h"
#include "sim_server/rts/rts_game.h"
#include "tests/conformance/planted/planted_games.h"

namespace retake::planted {
namespace {

using WorldResult = absl::StatusOr<std::unique_ptr<World>>;

class ForgetfulWorld : public ForwardingWorld {
 public:
  ForgetfulWorld(std::unique_ptr<World> real, std::string_view prefix)
      : ForwardingWorld(std::move(real)), prefix_(prefix) {}

  static WorldResult Around(WorldResult real, std::string_view prefix) {
    RETURN_IF_ERROR(real.status());
    return std::make_unique<ForgetfulWorld>(*std::move(real), prefix);
  }

  absl::Status Step(Tick ticks, std::span<const v1::Input> orders,
                    const Report& report) override {
    RETURN_IF_ERROR(real().Step(ticks, orders, report));
    std::erase_if(*report.reads, [this](const auto& read) {
      return read.first.starts_with(prefix_);
    });
    return absl::OkStatus();
  }

  WorldResult Clone() const override { return Around(real().Clone(), prefix_); }

 private:
  std::string_view prefix_;
};

class ForgetfulGame : public ForwardingGame {
 public:
  explicit ForgetfulGame(std::string prefix)
      : ForwardingGame(rts::MakeGame()), prefix_(std::move(prefix)) {}

  WorldResult Init(const RevisionPtr& revision,
                   const Report& report) const override {
    return ForgetfulWorld::Around(real().Init(revision, report), prefix_);
  }
  WorldResult Load(std::string_view state,
                   const RevisionPtr& revision) const override {
    return ForgetfulWorld::Around(real().Load(state, revision), prefix_);
  }

 private:
  std::string prefix_;
};

}  // namespace

std::unique_ptr<Game> MakeForgetfulGame(std::string prefix) {
  return std::make_unique<ForgetfulGame>(std::move(prefix));
}

}  // namespace retake::planted
