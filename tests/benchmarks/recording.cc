#include "tests/benchmarks/recording.h"

#include <zstd.h>

#include <stdexcept>

#include "sim_server/game/validation.h"
#include "tests/benchmarks/reference_take.h"
#include "tests/benchmarks/timing.h"
#include "tests/support/status_matchers.h"

namespace retake::benchmarks {
namespace {

size_t CompressedAlone(const std::string& state) {
  std::string frame(ZSTD_compressBound(state.size()), '\0');
  return ZSTD_compress(frame.data(), frame.size(), state.data(), state.size(),
                       3);
}

void ScoreStorage(const BareRun& bare, const ServedTake& take,
                  Scoreboard& board) {
  const v1::StorageReport storage = Must(take.client().Prune());
  const double stored =
      static_cast<double>(storage.checkpoint_bytes()) / storage.checkpoints();
  double raw = 0;
  double alone = 0;
  for (const std::string& state : bare.states) {
    raw += static_cast<double>(state.size()) / bare.states.size();
    alone += static_cast<double>(CompressedAlone(state)) / bare.states.size();
  }
  Scoreboard::Heading("Checkpoints");
  Scoreboard::Note("In the take", storage.checkpoints(), "");
  Scoreboard::Note("One, raw", raw / 1000, "KB");
  Scoreboard::Note("One, by zstd level 3 alone", alone / 1000, "KB");
  Scoreboard::Note("One, stored", stored / 1000, "KB");
  board.AtLeast("Raw against stored", raw / stored, 10);
  board.AtLeast("zstd alone against stored", alone / stored, 3);
}

void ScoreMemory(const Samples& peaks, Scoreboard& board) {
  Scoreboard::Heading("The server's memory");
  board.AtMost("Peak while recording", peaks.back(), 256, "MiB");
  const double early = peaks[std::min<size_t>(10, peaks.size()) - 1];
  board.AtMost("Against the peak after ten minutes", peaks.back() / early, 1.1);
}

}  // namespace

BareRun MeasureRecording(const Game& game, const v1::Scenario& scenario,
                         int minutes, ServedTake& take, Scoreboard& board) {
  const RevisionPtr revision = Must(Admit(scenario, game));
  const Stopwatch init;
  const auto world = Must(game.Init(revision, {}));
  BareRun bare = {.whole = init.Milliseconds(), .states = {}};
  double stepping = 0;
  double recording = 0;
  Samples peaks;
  Samples entities;
  Samples busy_units;
  // In turns, so that the machine's moods weigh on both alike.
  for (int minute = 0; minute < minutes; ++minute) {
    recording += take.Record(kTicksPerMinute);
    peaks.push_back(take.PeakMib());
    stepping +=
        MillisecondsOf([&] { Must(world->Step(kTicksPerMinute, {}, {})); });
    if (Must(world->Hash()) != take.last_hash())
      throw std::runtime_error("bare stepping played another game");
    bare.states.push_back(Must(world->Save()));
    const Census census = Must(CensusOf(*world));
    entities.push_back(census.entities);
    busy_units.push_back(census.busy_units);
  }
  bare.whole += stepping;

  Scoreboard::Heading(fmt::format("The reference take, {} minutes", minutes));
  board.AtLeast("Entities, fewest at a minute's end", Percentile(entities, 0),
                10'000, "");
  board.AtLeast("Busy units, fewest at a minute's end",
                Percentile(busy_units, 0), 2000, "");
  Scoreboard::Note("Cold replay", bare.whole / 1000, "s");
  Scoreboard::Note("Bare tick", stepping / take.end(), "ms");
  board.AtMost("Recording against bare stepping", recording / stepping, 1.2);
  ScoreMemory(peaks, board);
  ScoreStorage(bare, take, board);
  return bare;
}

}  // namespace retake::benchmarks
