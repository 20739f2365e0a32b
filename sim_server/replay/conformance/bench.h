#ifndef SIM_SERVER_REPLAY_CONFORMANCE_BENCH_H_
#define SIM_SERVER_REPLAY_CONFORMANCE_BENCH_H_

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim_server/game/dice.h"
#include "sim_server/game/game_maker.h"
#include "sim_server/replay/child/child_pool.h"
#include "sim_server/replay/conformance/report.h"
#include "sim_server/replay/selftest/specimen.h"

namespace retake::conformance {

// The words for two things that should have been equal.
struct Sides {
  std::string expected;
  std::string found;
  // The call that makes the difference, if the rule does not say.
  std::string call = {};
};

// What one check of one specimen works with, and what it has found.
class Bench {
 public:
  // All arguments outlive it.
  Bench(const GameMaker& make_game, const v1::GameInfo& info,
        const Specimen& specimen, uint64_t seed, const TickReporter& reporter);

  Bench(const Bench&) = delete;
  Bench& operator=(const Bench&) = delete;

  // The errors of its games name their calls.
  const GameMaker& make_game() const { return make_game_; }
  const v1::GameInfo& info() const { return info_; }
  const RevisionPtr& revision() const { return specimen_.revision; }
  std::span<const v1::Input> inputs() const { return specimen_.inputs; }
  Tick end_tick() const { return specimen_.end_tick; }
  Dice& dice() { return dice_; }

  // A game that has done nothing yet. It lives as long as the bench.
  absl::StatusOr<const Game*> FreshGame();
  // Seeded ticks before the end, one from each of `count` equal stretches.
  std::vector<Tick> SampleTicks(Tick count);
  std::string When(Tick tick) const;
  // The call that makes the state of `tick`.
  std::string CallMaking(Tick tick) const;

  // Notes where the check is, for the case that the game fails there.
  void Reach(Tick tick);
  void Begin(std::string activity) { activity_ = std::move(activity); }

  void Add(Finding finding) { findings_.push_back(std::move(finding)); }
  // Adds a finding if there is a mismatch, and says whether there is.
  bool Differs(Rule rule, Tick tick, const std::optional<Mismatch>& mismatch,
               const Sides& sides);
  // Adds a finding for an error of the game at the place last noted.
  void Blame(const absl::Status& error);
  const std::vector<Finding>& findings() const { return findings_; }

 private:
  GameMaker make_game_;
  const v1::GameInfo& info_;
  const Specimen& specimen_;
  Dice dice_;
  const TickReporter& reporter_;
  std::vector<std::unique_ptr<Game>> games_;
  std::optional<Tick> reached_;
  std::string activity_;
  std::vector<Finding> findings_;
};

}  // namespace retake::conformance

#endif  // SIM_SERVER_REPLAY_CONFORMANCE_BENCH_H_
