#ifndef SIM_SERVER_TIMELINE_IMPACT_COMPARISON_H_
#define SIM_SERVER_TIMELINE_IMPACT_COMPARISON_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim_server/timeline/impact/story.h"

namespace retake {

// Worst first.
enum class Gravity {
  kError,
  kWinner,
  kNewLoss,
  kEarlierLoss,
  kObjective,
  kTrigger,
  kSkippedOrder,
  kSurvival,
  kTiming,
  kBalance,
  kPath,
};

// Two runs being compared, and the lines of the report so far.
class Comparison {
 public:
  Comparison(const Story& old_run, const Story& new_run,
             const v1::Scenario& today, uint32_t tick_ms)
      : before(old_run), after(new_run), statics(today), tick_ms_(tick_ms) {}

  void Add(Gravity gravity, std::string_view kind, Tick tick, std::string text,
           uint32_t player = 0, std::span<const EntityId> entities = {});
  // The new run has no state for the tick `missing`.
  void AddFailure(Tick missing, std::string_view why);
  // Sorts the lines, and gives them their places and trails.
  void WriteTo(v1::ImpactReport& report);

  // To the second, rounded up: "0:05".
  std::string Clock(Tick tick) const;
  Tick Seconds(uint32_t seconds) const { return seconds * 1000 / tick_ms_; }

  const Story& before;
  const Story& after;
  const v1::Scenario& statics;

 private:
  uint32_t tick_ms_;
  std::vector<std::pair<Gravity, v1::Consequence>> lines_;
};

// Each adds the lines of one topic.
void CompareDeaths(Comparison& runs);
void CompareMilestones(Comparison& runs);
void CompareSkippedOrders(Comparison& runs);
void CompareEndings(Comparison& runs);
void ComparePaths(Comparison& runs);

inline void CompareAll(Comparison& runs) {
  CompareDeaths(runs);
  CompareMilestones(runs);
  CompareSkippedOrders(runs);
  CompareEndings(runs);
  ComparePaths(runs);
}

}  // namespace retake

#endif  // SIM_SERVER_TIMELINE_IMPACT_COMPARISON_H_
