#ifndef SIM_SERVER_REPLAY_CONFORMANCE_EXAMINATION_H_
#define SIM_SERVER_REPLAY_CONFORMANCE_EXAMINATION_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim_server/game/game_maker.h"
#include "sim_server/replay/child/child_pool.h"
#include "sim_server/replay/json_line.h"
#include "sim_server/replay/selftest/specimen.h"

namespace retake::conformance {

// What all subjects are examined with.
struct Setting {
  const GameMaker& make_game;
  const v1::GameInfo& info;
  ChildPool& pool;
  uint64_t seed;
  std::optional<Tick> end_tick;
  // The checks to run besides those that all rely on. Empty: all.
  std::span<const std::string> only;
};

std::vector<std::string> CheckNames();

// Takes one example or file through all checks, each in a child of its own. It
// must stay in place until the pool is drained.
class Examination {
 public:
  Examination(const Setting& setting, std::string subject, bool is_file);

  void Start();

  bool done() const { return progress() == 1; }
  // From 0 to 1.
  double progress() const;
  // Its entry in the report, once it is done.
  JsonValue Result() const;

 private:
  absl::StatusOr<std::string> Prepare(const TickReporter& reporter) const;
  void TakeSpecimen(const ChildResult& child);
  void StartCheck(size_t index);
  void Finish(size_t index, JsonValue result);
  // The result of a child that gave none.
  JsonValue Obituary(std::string_view check, const ChildResult& child) const;

  const Setting& setting_;
  std::string subject_;
  bool is_file_;
  Specimen specimen_;
  // Why the file cannot be played.
  std::optional<std::string> error_;
  // Null until a check is finished.
  std::vector<JsonValue> results_;
};

}  // namespace retake::conformance

#endif  // SIM_SERVER_REPLAY_CONFORMANCE_EXAMINATION_H_
