#include "tests/benchmarks/seeking.h"

#include <map>
#include <memory>

#include "sim_server/game/dice.h"
#include "sim_server/store/state_codec.h"
#include "tests/benchmarks/seek_plot.h"
#include "tests/benchmarks/timing.h"
#include "tests/support/status_matchers.h"

namespace retake::benchmarks {
namespace {

constexpr int kShortMinutes = 6;

struct Contender {
  ServedTake* take;
  Samples openings = {};
  Samples seeks = {};
};
// By minutes.
using Contenders = std::map<Tick, Contender>;

// In turns, so that the machine's moods weigh on all alike.
void Race(Contenders& contenders) {
  constexpr int kStarts = 5;
  constexpr int kSeeksPerStart = 200;
  Dice dice(1);
  for (int start = 0; start < kStarts; ++start) {
    for (auto& [minutes, contender] : contenders)
      contender.openings.push_back(contender.take->Restart());
    for (int seek = 0; seek < kSeeksPerStart; ++seek) {
      for (auto& [minutes, contender] : contenders) {
        contender.seeks.push_back(
            contender.take->Seek(dice.Below(contender.take->end() + 1)));
      }
    }
  }
}

Samples StepsBackwards(const ServedTake& take) {
  constexpr Tick kSteps = 50;
  Dice dice(2);
  Samples steps;
  for (int place = 0; place < 10; ++place) {
    const Tick from = kSteps + dice.Below(take.end() - kSteps);
    take.Seek(from);
    for (Tick back = 1; back <= kSteps; ++back)
      steps.push_back(take.Seek(from - back));
  }
  return steps;
}

// No seek can do without one decoded state and one scene sent.
double MeasureFloor(const BareRun& bare, const ServedTake& take) {
  const std::string& state = bare.states.back();
  const std::string frame = CompressState(state, {}).value_or("");
  Samples decodings;
  Samples trips;
  for (int i = 0; i < 100; ++i) {
    decodings.push_back(MillisecondsOf([&] {
      if (DecompressState(frame, state.size(), {}) != state)
        throw std::runtime_error("a state did not survive compression");
    }));
    trips.push_back(MillisecondsOf([&] { Must(take.client().GetSnapshot()); }));
  }
  Scoreboard::Note("Floor: decompressing a keyframe", Median(decodings), "ms");
  Scoreboard::Note("Floor: a round trip with a ready scene", Median(trips),
                   "ms");
  return Median(decodings) + Median(trips);
}

}  // namespace

Seeking MeasureSeeking(const v1::Scenario& scenario, const BareRun& bare,
                       ServedTake& take, Scoreboard& board) {
  const Tick longest = take.end() / kTicksPerMinute;
  Contenders contenders = {{longest, {&take}}};
  std::vector<std::unique_ptr<ServedTake>> shorter;
  for (const Tick minutes : {1, kShortMinutes, 15, 30}) {
    if (minutes >= longest) continue;
    ServedTake& other =
        *shorter.emplace_back(std::make_unique<ServedTake>(scenario));
    other.Record(minutes * kTicksPerMinute);
    other.Export();
    contenders.insert({minutes, {&other}});
  }
  Race(contenders);

  const Contender& own = contenders.at(longest);
  const Contender& six = contenders.at(kShortMinutes);
  const double median = Median(own.seeks);
  const double p99 = Percentile(own.seeks, 99);
  Scoreboard::Heading("Opening");
  Scoreboard::Note("The reference session", Median(own.openings), "ms");
  board.AtMost("Against a six-minute one",
               Median(own.openings) / Median(six.openings), 1.5);
  Scoreboard::Heading("Random seeks");
  Scoreboard::Note("Median", median, "ms");
  board.AtMost("p99, against one frame at 60 Hz", p99, 16.7, "ms");
  board.AtLeast("Cold replay against p99", bare.whole / p99, 1000);
  board.AtMost("p99 against a six-minute take's",
               p99 / Percentile(six.seeks, 99), 1.3);
  const double floor = MeasureFloor(bare, take);
  const Samples steps = StepsBackwards(take);
  Scoreboard::Note("A step backwards, median", Median(steps), "ms");
  Scoreboard::Note("The same, p99", Percentile(steps, 99), "ms");
  board.AtMost("Its p90 against the median seek",
               Percentile(steps, 90) / median, 1);

  std::vector<SeekTimes> lengths;
  for (const auto& [minutes, contender] : contenders) {
    lengths.push_back(
        {static_cast<double>(minutes), bare.whole * minutes / longest,
         Percentile(contender.seeks, 99), Median(contender.seeks)});
  }
  return {median, PlotSeeks(lengths, floor)};
}

double WorstSeekToMinuteTen(const v1::Scenario& scenario) {
  constexpr Tick kMinuteTen = 10 * kTicksPerMinute;
  ServedTake take(scenario);
  take.Record(kMinuteTen + kTicksPerMinute);
  take.Export();
  Samples seeks;
  for (Tick tick = kMinuteTen - 99; tick <= kMinuteTen; ++tick) {
    take.Seek(take.end());
    seeks.push_back(take.Seek(tick));
  }
  Scoreboard::Note("Median of the last 100 ticks", Median(seeks), "ms");
  return Percentile(seeks, 100);
}

}  // namespace retake::benchmarks
