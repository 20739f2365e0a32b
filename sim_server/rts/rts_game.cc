#include "sim_server/rts/rts_game.h"

#include <array>
#include <utility>

#include "common/built_in_roster.h"
#include "common/status.h"
#include "sim_server/rts/edits/authored.h"
#include "sim_server/rts/examples/large_battle.h"
#include "sim_server/rts/examples/river_crossing.h"
#include "sim_server/rts/examples/skirmish.h"
#include "sim_server/rts/lint/map_lint.h"
#include "sim_server/rts/rts_world.h"
#include "sim_server/rts/script/script_checks.h"
#include "sim_server/rts/state/codec.h"

namespace retake::rts {
namespace {

constexpr uint32_t kRulesVersion = 1;

struct ExampleEntry {
  const char* name;
  const char* summary;
  v1::Scenario (*make)();
};

constexpr std::array kExamples = {
    ExampleEntry{"river-crossing",
                 "Two armies, two villages and one narrow ford.",
                 RiverCrossing},
    ExampleEntry{"skirmish", "Two AI players build up and fight round a lake.",
                 LakeSkirmish},
    ExampleEntry{"large-battle", "Triggers lead two armies of 600 into battle.",
                 LargeBattle}};

class RtsGame final : public Game {
 public:
  RtsGame() {
    v1::Rules& rules = *info_.mutable_rules();
    rules.set_game("retake-rts");
    rules.set_version(kRulesVersion);
    rules.set_tick_ms(kTickMs);
    // Its rules version rises with every change in play.
    info_.set_build("released");
    v1::Abilities& abilities = *info_.mutable_abilities();
    abilities.set_logs_reads(true);
    abilities.set_patches(true);
    abilities.set_intervenes(true);
    for (const char* order : {"move", "attack_move", "attack", "stop", "gather",
                              "build", "repair", "train", "research"}) {
      info_.add_standard_orders(order);
    }
    *info_.mutable_built_in() = BuiltInRoster();
    for (const ExampleEntry& entry : kExamples) {
      v1::Example& example = *info_.add_examples();
      example.set_name(entry.name);
      example.set_summary(entry.summary);
    }
  }

  const v1::GameInfo& info() const override { return info_; }

  absl::StatusOr<v1::Scenario> Example(std::string_view name) const override {
    std::vector<std::string_view> names;
    for (const ExampleEntry& entry : kExamples) {
      if (name == entry.name) return entry.make();
      names.emplace_back(entry.name);
    }
    return NotFound("there is no example named \"{}\"; the examples are: {}",
                    name, fmt::join(names, ", "));
  }

  absl::Status CheckStatics(const v1::Scenario& statics) const override {
    return CheckScripts(statics);
  }

  absl::StatusOr<v1::Findings> Lint(
      const RevisionPtr& revision) const override {
    return LintMap(revision, cache_);
  }

  absl::StatusOr<std::unique_ptr<World>> Init(
      const RevisionPtr& revision, const Report& report) const override {
    Statics statics(revision);
    const StaticData::Logging logging(statics.data(), report.reads, 0);
    return MakeWorld(InitialState(statics), revision, cache_);
  }

  absl::StatusOr<std::unique_ptr<World>> Load(
      std::string_view bytes, const RevisionPtr& revision) const override {
    ASSIGN_OR_RETURN(State state, LoadState(bytes));
    return MakeWorld(std::move(state), revision, cache_);
  }

 private:
  v1::GameInfo info_;
  mutable NavigationCache cache_;
};

}  // namespace

std::unique_ptr<Game> MakeGame() { return std::make_unique<RtsGame>(); }

}  // namespace retake::rts
