#ifndef SIM_SERVER_TIMELINE_SURVEY_H_
#define SIM_SERVER_TIMELINE_SURVEY_H_

#include <optional>
#include <vector>

#include "retake/v1/timeline.pb.h"
#include "sim_server/timeline/basis.h"
#include "sim_server/timeline/segments.h"
#include "sim_server/timeline/takes.h"

namespace retake {

// Ticks of a take that show the same chain with the same status.
struct Stretch {
  Tick from;
  Tick to;
  v1::TickStatus status;
  // Index into the take's chains. Empty where nothing has been simulated.
  std::optional<int> chain;
  // What keeps these ticks from being valid.
  std::vector<Doubt> doubts;
};

// The status of every tick of a take, and the chain that it shows. This is
// derived from values alone, and is valid until the take or segments change.
class Survey {
 public:
  Survey(const Take& take, const TakeTable& takes, const SegmentTable& segments,
         const Document& document);

  // From tick 0 to the take's end.
  const std::vector<Stretch>& stretches() const { return stretches_; }
  const Stretch& At(Tick tick) const;
  // For each of the take's chains, all that keeps it from being valid, by tick.
  const std::vector<Doubt>& DoubtsOf(int chain) const { return doubts_[chain]; }
  // Every tick up to this one is valid.
  std::optional<Tick> LastValid() const;

 private:
  std::vector<Stretch> stretches_;
  std::vector<std::vector<Doubt>> doubts_;
};

}  // namespace retake

#endif  // SIM_SERVER_TIMELINE_SURVEY_H_
