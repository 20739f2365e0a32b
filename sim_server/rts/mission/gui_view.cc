#include "sim_server/rts/mission/gui_view.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include "common/camera_path.h"

namespace retake::rts {
namespace {

void DrawObjectives(const Objectives& objectives, v1::Gui& gui) {
  std::vector<Row> rows(RowCount(objectives));
  std::iota(rows.begin(), rows.end(), 0);
  std::ranges::stable_sort(rows, {},
                           [&](Row row) { return objectives.rank[row]; });
  for (const Row row : rows) {
    v1::Gui::Objective& out = *gui.add_objectives();
    out.set_name(objectives.name[row]);
    out.set_text(objectives.text[row]);
    out.set_state(static_cast<v1::ObjectiveState>(objectives.state[row]));
    out.set_player(objectives.player[row]);
  }
}

void DrawMessages(const Messages& messages, v1::Gui& gui) {
  for (Row row = 0; row < RowCount(messages); ++row) {
    v1::Gui::Message& out = *gui.add_messages();
    out.set_tick(messages.tick[row]);
    out.set_text(messages.text[row]);
    out.set_player(messages.player[row]);
  }
}

int64_t MillisecondsSince(Tick start, const State& state) {
  return int64_t{state.tick - start} * kTickMs;
}

void DrawPlaying(const std::string& name, int64_t elapsed_ms, double seconds,
                 v1::Gui::Playing& out) {
  out.set_name(name);
  out.set_elapsed(FromThousandths(elapsed_ms));
  out.set_seconds(seconds);
}

void DrawCinematic(const State& state, const v1::Scenario& statics,
                   v1::Gui& gui) {
  const Cue& cue = state.cinematic;
  if (RowCount(cue) == 0) return;
  const auto found = statics.cinematics().find(cue.title[0]);
  if (found == statics.cinematics().end()) return;
  const v1::Cinematic& flight = found->second;
  const int64_t elapsed = MillisecondsSince(cue.started_at[0], state);
  if (flight.keys().empty() || elapsed > Thousandths(LengthOf(flight))) return;
  DrawPlaying(cue.title[0], elapsed, LengthOf(flight),
              *gui.mutable_cinematic());
  *gui.mutable_camera() = CameraAt(flight, FromThousandths(elapsed));
}

void DrawMusic(const State& state, const v1::Scenario& statics, v1::Gui& gui) {
  const Cue& cue = state.music;
  const bool cued = RowCount(cue) > 0;
  if (cued && cue.title[0].empty()) return;
  // From the start of the playlist. A cue for a track that is gone is ignored.
  std::optional<int64_t> position;
  int64_t total = 0;
  for (const v1::Track& track : statics.playlist()) {
    if (cued && !position && track.name() == cue.title[0]) {
      position = total + MillisecondsSince(cue.started_at[0], state);
    }
    total += Thousandths(track.seconds());
  }
  if (total == 0) return;
  int64_t elapsed = position.value_or(MillisecondsSince(0, state)) % total;
  for (const v1::Track& track : statics.playlist()) {
    if (elapsed < Thousandths(track.seconds())) {
      DrawPlaying(track.name(), elapsed, track.seconds(), *gui.mutable_music());
      return;
    }
    elapsed -= Thousandths(track.seconds());
  }
}

}  // namespace

v1::Gui GuiOf(const State& state, const v1::Scenario& statics) {
  v1::Gui gui;
  DrawObjectives(state.objectives, gui);
  DrawMessages(state.messages, gui);
  DrawCinematic(state, statics, gui);
  DrawMusic(state, statics, gui);
  return gui;
}

}  // namespace retake::rts
