#include <cstdlib>
#include <utility>

#include "common/blank_scenario.h"
#include "common/status.h"
#include "tests/conformance/planted/planted_games.h"
#include "tests/conformance/planted/snail_world.h"

namespace retake::planted {
namespace {

constexpr int kSnails = 6;

class SnailGame : public Game {
 public:
  explicit SnailGame(std::string fault) : fault_(std::move(fault)) {
    info_.mutable_rules()->set_game("snails");
    info_.mutable_rules()->set_tick_ms(100);
    info_.set_build("planted");
    info_.add_examples()->set_name("lawn");
    info_.add_standard_orders("move");
    info_.mutable_abilities()->set_logs_reads(true);
    info_.mutable_abilities()->set_patches(true);
    info_.mutable_abilities()->set_intervenes(true);
    v1::Template& snail =
        (*info_.mutable_built_in()->mutable_templates())["snail"];
    snail.set_kind(v1::KIND_UNIT);
    snail.set_health(1);
    snail.set_radius(1);
    snail.set_speed(1);
  }

  const v1::GameInfo& info() const override { return info_; }

  absl::StatusOr<v1::Scenario> Example(
      std::string_view /*name*/) const override {
    ASSIGN_OR_RETURN(v1::Scenario lawn, BlankScenario(32, 1));
    lawn.clear_uuid();
    lawn.set_seed(5);
    for (int i = 1; i <= kSnails; ++i) {
      v1::Entity& snail =
          (*lawn.mutable_entities())[UuidFromName(std::to_string(i))];
      snail.set_template_("snail");
      snail.set_player(1);
      snail.set_x(10 * i);
    }
    return lawn;
  }

  absl::Status CheckStatics(const v1::Scenario& /*statics*/) const override {
    if (fault_ == "statics-exit") std::_Exit(3);
    return absl::OkStatus();
  }

  absl::StatusOr<std::unique_ptr<World>> Init(
      const RevisionPtr& revision, const Report& /*report*/) const override {
    auto world = std::make_unique<SnailWorld>(revision, fault_);
    world->Start();
    return world;
  }

  absl::StatusOr<std::unique_ptr<World>> Load(
      std::string_view state, const RevisionPtr& revision) const override {
    auto world = std::make_unique<SnailWorld>(revision, fault_);
    RETURN_IF_ERROR(world->Restore(state));
    return world;
  }

 private:
  std::string fault_;
  v1::GameInfo info_;
};

}  // namespace

std::unique_ptr<Game> MakeSnailGame(std::string fault) {
  return std::make_unique<SnailGame>(std::move(fault));
}

}  // namespace retake::planted
