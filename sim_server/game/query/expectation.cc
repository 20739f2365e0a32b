#include "sim_server/game/query/expectation.h"

#include <algorithm>
#include <utility>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/query/claim.h"
#include "sim_server/game/query/run_names.h"

namespace retake::query {

using Standing = ExpectationOutcome::State;

// What all expectations about one run share.
struct WatchedRun {
  std::string When(Tick tick) const { return TickAndClock(tick, tick_ms); }

  RevisionPtr revision;
  uint32_t tick_ms;
  Tick end;
  AddedNames added;
};

// One expectation. Its condition may decide it early, but the outcome stands
// only once the run has shown every name in it.
class WatchedClaim {
 public:
  WatchedClaim(std::string text, const WatchedRun& run)
      : run_(run),
        names_(*run_.revision, run_.added),
        outcome_{.text = std::move(text)} {}

  absl::Status Bind(const World* start) {
    names_ = RunNames(*run_.revision, run_.added);
    ASSIGN_OR_RETURN(
        claim_, CompileClaim(outcome_.text, names_.Words(run_.tick_ms, start),
                             run_.end));
    return absl::OkStatus();
  }

  absl::Status Observe(Moment& moment, std::span<const v1::Event> events) {
    if (settled()) return absl::OkStatus();
    absl::Status status = Follow(moment, events);
    if (!absl::IsInvalidArgument(status) && !absl::IsNotFound(status)) {
      return status;
    }
    outcome_ = {.text = outcome_.text,
                .state = Standing::kInvalid,
                .message = MessageOf(status)};
    return absl::OkStatus();
  }

  bool decided() const { return outcome_.state != Standing::kUndecided; }
  bool settled() const {
    return outcome_.state == Standing::kInvalid ||
           (decided() && names_.AllSeen());
  }

  ExpectationOutcome Outcome() const {
    // "alive(hero)" is meant as more than that the hero starts alive.
    if (settled() && claim_.implied && outcome_.state == Standing::kHolds &&
        outcome_.tick == 0) {
      return {.text = outcome_.text,
              .state = Standing::kInvalid,
              .message =
                  "it is true before anything is played; start it with "
                  "'always', or end it with 'at end'"};
    }
    if (settled()) return outcome_;
    return {.text = outcome_.text,
            .message = "the run stopped before it was decided"};
  }

 private:
  absl::Status Follow(Moment& moment, std::span<const v1::Event> events) {
    const World& world = moment.world();
    const Tick tick = world.tick();
    if (tick == 0) RETURN_IF_ERROR(Bind(&world));
    RETURN_IF_ERROR(names_.Observe(world, events));
    if (!decided() && tick >= claim_.first) {
      ASSIGN_OR_RETURN(const bool holds, claim_.condition(moment));
      Weigh(tick, holds);
    }
    return decided() && tick >= run_.end ? names_.Unseen(world, events)
                                         : absl::OkStatus();
  }

  void Weigh(Tick tick, bool holds) {
    const bool decisive = holds != (claim_.mood == Claim::Mood::kAlways);
    if (!decisive && tick < claim_.last) return;
    const bool met = holds != (claim_.mood == Claim::Mood::kNever);
    outcome_.state = met ? Standing::kHolds : Standing::kBroken;
    outcome_.tick = tick;
    outcome_.message =
        decisive || claim_.first == tick
            ? fmt::format("the condition is {} at {}", holds, run_.When(tick))
            : fmt::format("the condition is {} from {} to {}", holds,
                          run_.When(claim_.first), run_.When(tick));
  }

  WatchedRun run_;
  RunNames names_;
  Claim claim_;
  ExpectationOutcome outcome_;
};

absl::Status CheckExpectationSyntax(std::string_view text) {
  const Vocabulary anything = {
      .statics = v1::Scenario::default_instance(),
      // The shortest, so that no tick that some game allows is refused.
      .tick_ms = 1,
      .events = [] { return std::span<const v1::Event>(); },
      .entity = [](std::string_view /*name*/) { return EntityId{1}; },
      .field = [](std::string_view name) { return std::string(name); },
      .later_objective = [](std::string_view /*name*/) {},
      .has_scenario = false};
  return CompileClaim(text, anything, 0).status();
}

struct ExpectationWatch::State {
  std::vector<WatchedClaim> claims;
};

absl::StatusOr<ExpectationWatch> ExpectationWatch::Make(
    std::span<const std::string> texts, RevisionPtr revision, uint32_t tick_ms,
    Tick end, std::span<const v1::Input> inputs) {
  const WatchedRun run = {std::move(revision), tick_ms, end,
                          NamesAddedBy(inputs)};
  auto state = std::make_unique<State>();
  for (const std::string& text : texts) {
    RETURN_IF_ERROR(
        At(Quoted(text), state->claims.emplace_back(text, run).Bind(nullptr)));
  }
  return ExpectationWatch(std::move(state));
}

ExpectationWatch::ExpectationWatch(std::unique_ptr<State> state)
    : state_(std::move(state)) {}
ExpectationWatch::ExpectationWatch(ExpectationWatch&&) noexcept = default;
ExpectationWatch& ExpectationWatch::operator=(ExpectationWatch&&) noexcept =
    default;
ExpectationWatch::~ExpectationWatch() = default;

absl::Status ExpectationWatch::Observe(const World& world,
                                       std::span<const v1::Event> events) {
  Moment moment(world, [events] { return events; });
  for (WatchedClaim& claim : state_->claims) {
    RETURN_IF_ERROR(claim.Observe(moment, events));
  }
  return absl::OkStatus();
}

bool ExpectationWatch::Settled() const {
  return std::ranges::all_of(state_->claims, &WatchedClaim::settled);
}

std::vector<ExpectationOutcome> ExpectationWatch::Outcomes() const {
  std::vector<ExpectationOutcome> outcomes;
  outcomes.reserve(state_->claims.size());
  for (const WatchedClaim& claim : state_->claims) {
    outcomes.push_back(claim.Outcome());
  }
  return outcomes;
}

}  // namespace retake::query
