#include "tests/benchmarks/editing.h"

#include <stdexcept>

#include "sim_server/game/dice.h"
#include "tests/benchmarks/timing.h"
#include "tests/support/status_matchers.h"

namespace retake::benchmarks {
namespace {

v1::Transaction Raise(double x, double z, double radius, double metres) {
  v1::Transaction transaction;
  v1::Brush& brush = *transaction.add_edits()->mutable_world()->mutable_brush();
  brush.set_tool(v1::Brush::TOOL_RAISE);
  brush.mutable_at()->set_x(x);
  brush.mutable_at()->set_z(z);
  brush.set_radius(radius);
  brush.set_amount(metres);
  return transaction;
}

}  // namespace

void MeasureBrush(double median_seek, ServedTake& take, Scoreboard& board) {
  constexpr int kStrokes = 100;
  take.Restart();
  const client::Client& designer = take.client();
  take.Seek(take.end() / 2 + 5);
  Must(designer.SetMode(v1::MODE_EDIT));
  client::SnapshotMirror mirror = designer.Watch();
  Must(mirror.Advance());
  Dice dice(3);
  Samples strokes;
  for (int i = 0; i < kStrokes; ++i) {
    const v1::Transaction stroke =
        Raise(100 + dice.Below(800), 100 + dice.Below(800), 20, 0.5);
    const uint64_t before = mirror.status().revision();
    strokes.push_back(MillisecondsOf([&] {
      Must(designer.Transact(stroke));
      while (mirror.status().revision() == before) Must(mirror.Advance());
    }));
    if (mirror.delta().terrain().corners().empty())
      throw std::runtime_error("a stroke did not show");
  }
  for (int i = 0; i < kStrokes; ++i) Must(designer.Undo());
  Scoreboard::Heading("A brush stroke, to its snapshot");
  Scoreboard::Note("Median", Median(strokes), "ms");
  board.AtMost("Against the median seek", Median(strokes) / median_seek, 1);
}

// The dearest check is that of a change to the map which never matters: both
// courses are stepped to the end, and one is patched at every tick.
void MeasureCheck(const BareRun& bare, ServedTake& take, Scoreboard& board) {
  take.Restart({"--no-auto-check"});
  const client::Client& designer = take.client();
  Must(designer.SetMode(v1::MODE_EDIT));
  Must(designer.Transact(Raise(4, 4, 8, 0.01)));
  const Stopwatch watch;
  const v1::Progress checked = Must(designer.GetImpact(false));
  const double taken = watch.Milliseconds();
  if (checked.status().ranges(0).status() != v1::TICK_STATUS_VALID ||
      checked.status().ranges_size() != 1) {
    throw std::runtime_error("the check did not clear a harmless edit");
  }
  Must(designer.Undo());
  Scoreboard::Heading("The check of a harmless edit to the terrain");
  board.AtMost("Against bare stepping", taken / bare.whole, 3);
}

}  // namespace retake::benchmarks
