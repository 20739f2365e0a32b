#include "tests/benchmarks/watching.h"

#include <future>
#include <map>

#include "tests/benchmarks/timing.h"
#include "tests/support/status_matchers.h"

namespace retake::benchmarks {
namespace {

constexpr int kWatchers = 32;
constexpr Tick kWatchedTicks = 300;
constexpr double kTickMilliseconds = 100;

struct Watched {
  // When each tick was ready to draw.
  std::map<Tick, double> arrivals;
  Samples delta_bytes;
};

Watched WatchUntil(client::SnapshotMirror mirror, Tick last,
                   const Stopwatch& clock) {
  Watched watched;
  while (mirror.status().tick() < last) {
    Must(mirror.Advance());
    const double now = clock.Milliseconds();
    if (!watched.arrivals.emplace(mirror.status().tick(), now).second) continue;
    const bool whole =
        mirror.change() == client::SnapshotMirror::SceneChange::kWhole;
    watched.delta_bytes.push_back(mirror.status().ByteSizeLong() +
                                  (whole ? mirror.scene().ByteSizeLong()
                                         : mirror.delta().ByteSizeLong()));
  }
  return watched;
}

}  // namespace

void MeasureWatching(ServedTake& take, Scoreboard& board) {
  take.Restart();
  const client::Client& designer = take.client();
  Must(designer.SetMode(v1::MODE_PAUSED));
  const Tick start = take.end();
  const double full_bytes = Must(designer.Seek(start, true)).ByteSizeLong();
  const Stopwatch clock;
  std::vector<std::future<Watched>> watchers;
  for (int i = 0; i < kWatchers; ++i) {
    client::SnapshotMirror mirror =
        take.Connect(fmt::format("watcher-{}", i)).Watch();
    Must(mirror.Advance());
    watchers.push_back(std::async(std::launch::async, WatchUntil,
                                  std::move(mirror), start + kWatchedTicks,
                                  std::cref(clock)));
  }
  // The first tick is due one tick after this, at the earliest.
  const double began = clock.Milliseconds();
  Must(designer.SetMode(v1::MODE_PLAY));
  Samples delays;
  Samples delta_bytes;
  int late = 0;
  for (std::future<Watched>& watcher : watchers) {
    const Watched watched = watcher.get();
    for (Tick tick = 1; tick <= kWatchedTicks; ++tick) {
      const auto arrival = watched.arrivals.find(start + tick);
      const bool skipped = arrival == watched.arrivals.end();
      if (!skipped)
        delays.push_back(arrival->second - began - tick * kTickMilliseconds);
      if (skipped || delays.back() > kTickMilliseconds) ++late;
    }
    delta_bytes.insert(delta_bytes.end(), watched.delta_bytes.begin(),
                       watched.delta_bytes.end());
  }
  Must(designer.SetMode(v1::MODE_PAUSED));
  Scoreboard::Heading(
      fmt::format("{} clients watching {} ticks", kWatchers, kWatchedTicks));
  Scoreboard::Note("From a tick's due time to its picture, median",
                   Median(delays), "ms");
  Scoreboard::Note("The same, worst", Percentile(delays, 100), "ms");
  board.AtMost("Ticks skipped, or shown after the next was due", late, 0, "");
  Scoreboard::Note("A full frame", full_bytes / 1000, "KB");
  board.AtLeast("Against the largest delta",
                full_bytes / Percentile(delta_bytes, 100), 5);
}

}  // namespace retake::benchmarks
