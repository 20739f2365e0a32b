#ifndef SIM_SERVER_GAME_QUERY_EXPECTATION_H_
#define SIM_SERVER_GAME_QUERY_EXPECTATION_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim_server/game/game.h"

// The expectations of docs/expectations.md: conditions with a time word.
namespace retake::query {

// Finds every fault that can be found without a scenario. Errors start with the
// column.
absl::Status CheckExpectationSyntax(std::string_view text);

struct ExpectationOutcome {
  enum class State : uint8_t {
    // The run did not get far enough.
    kUndecided,
    kHolds,
    kBroken,
    // It names something that the run never had, or compares text with numbers.
    kInvalid,
  };

  std::string text;
  State state = State::kUndecided;
  // The tick that decided it.
  std::optional<Tick> tick = std::nullopt;
  // What happened, for people.
  std::string message = {};
};

// Follows one run, and decides expectations about it.
class ExpectationWatch {
 public:
  // `end` is the recording's last tick. Errors quote the expectation, and cover
  // all names but those that only a run can show.
  static absl::StatusOr<ExpectationWatch> Make(
      std::span<const std::string> texts, RevisionPtr revision,
      uint32_t tick_ms, Tick end, std::span<const v1::Input> inputs);

  ExpectationWatch(ExpectationWatch&&) noexcept;
  ExpectationWatch& operator=(ExpectationWatch&&) noexcept;
  ~ExpectationWatch();

  // Must see every tick from 0, with all events so far. An error is the game's.
  absl::Status Observe(const World& world, std::span<const v1::Event> events);

  // Whether no further tick could change any outcome. If not at `end`, play on
  // without inputs.
  bool Settled() const;

  // In the order of the texts.
  std::vector<ExpectationOutcome> Outcomes() const;

 private:
  struct State;
  explicit ExpectationWatch(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace retake::query

#endif  // SIM_SERVER_GAME_QUERY_EXPECTATION_H_
