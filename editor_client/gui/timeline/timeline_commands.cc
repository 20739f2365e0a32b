#include "editor_client/gui/timeline/timeline_commands.h"

#include <algorithm>
#include <utility>

#include "editor_client/gui/shell/menus.h"
#include "editor_client/gui/shell/theme.h"
#include "editor_client/gui/timeline/looks.h"
#include "editor_client/model/timeline/take_actions.h"
#include "editor_client/model/transport.h"

namespace retake::gui {
namespace {

using SharedPlayhead = std::shared_ptr<model::Playhead>;

void AddMoveCommands(Shell& shell, const SharedPlayhead& playhead) {
  const model::SessionView& session = shell.editor.session;
  const auto add = [&shell](const std::string& id, const QString& text,
                            std::string_view icon, QList<QKeySequence> keys,
                            std::function<void()> run) {
    shell.actions.Add({.id = "timeline." + id,
                       .text = text,
                       .menu = "Timeline/moves",
                       .icon = icon.empty() ? QIcon() : LineIcon(icon),
                       .keys = std::move(keys),
                       .needs = v1::ACTION_SEEK_PRIVATELY,
                       .run = std::move(run)});
  };
  add("start", "Go to the start",
      "<path d='M5 6v12M13 7l-5 5 5 5M19 7l-5 5 5 5'/>", {Qt::Key_Home},
      [playhead] { playhead->MoveTo(0); });
  add("end", "Go to the end", "<path d='M19 6v12M11 7l5 5-5 5M5 7l5 5-5 5'/>",
      {Qt::Key_End},
      [playhead, &session] { playhead->MoveTo(session.status().end_tick()); });
  add("back", "Step back", "<path d='M16 6v12M12 7l-5 5 5 5'/>",
      {Qt::Key_Comma}, [playhead] { playhead->Nudge(-1); });
  // Step records at the take's end, but works only while paused.
  add("forward", "Step forward", "<path d='M8 6v12M12 7l5 5-5 5'/>",
      {Qt::CTRL | Qt::Key_Period}, [playhead, &shell, &session] {
        if (!session.Allows(v1::ACTION_STEP)) return playhead->Nudge(1);
        shell.actions.Get("test.step")->trigger();
      });
  add("previous-marker", "Go to the previous marker", "", {Qt::Key_BracketLeft},
      [playhead, &session] {
        Tick target = 0;
        for (const v1::Marker& marker : session.status().markers()) {
          if (marker.tick() < playhead->tick()) target = marker.tick();
        }
        playhead->MoveTo(target);
      });
  add("next-marker", "Go to the next marker", "", {Qt::Key_BracketRight},
      [playhead, &session] {
        const auto& markers = session.status().markers();
        const auto next = std::ranges::upper_bound(markers, playhead->tick(),
                                                   {}, &v1::Marker::tick);
        playhead->MoveTo(next != markers.end() ? next->tick()
                                               : session.status().end_tick());
      });
}

void AddPlaybackCommands(Shell& shell, const SharedPlayhead& playhead) {
  model::Editor& editor = shell.editor;
  for (const bool backwards : {true, false}) {
    shell.actions.Add(
        {.id = backwards ? "timeline.reverse" : "timeline.playback",
         .text = backwards ? "Play back in reverse; again for faster"
                           : "Play back; again for faster",
         .menu = "Timeline/playback",
         .icon = LineIcon(
             backwards ? "<path d='M17 6v12L7 12z' fill='currentColor'/>"
                       : "<path d='M7 6v12l10-6z' fill='currentColor'/>"),
         .keys = {backwards ? Qt::Key_J : Qt::Key_L},
         .needs = v1::ACTION_PLAYBACK,
         .why_not = [playhead] { return playhead->WhyStuck(); },
         .checked = [=] { return playhead->PlaysBack(backwards); },
         .run =
             [=] {
               playhead->PlaysBack(backwards)
                   ? playhead->SetSpeed(playhead->speed() + 1)
                   : playhead->PlayBack(backwards);
             }});
  }
  shell.actions.Add(
      {.id = "timeline.halt",
       .text = "Pause",
       .menu = "Timeline/playback",
       .icon = LineIcon(
           "<path d='M8 7h2v10H8zM14 7h2v10h-2z' fill='currentColor'/>"),
       .keys = {Qt::Key_K},
       .needs = v1::ACTION_PAUSE,
       .why_not =
           [&editor] {
             return editor.session.running() ? "" : "nothing is running";
           },
       .run = [&editor] { model::EnterMode(editor, v1::MODE_PAUSED); }});
  // The server keeps no speed that was chosen while paused.
  QObject::connect(shell.actions.Get("test.toggle"), &QAction::triggered,
                   [playhead] { playhead->ApplySpeed(); });
  shell.actions.Add(
      {.id = "timeline.private",
       .text = "Private playhead",
       .menu = "Timeline/playback",
       .icon = LineIcon("<circle cx='12' cy='8' r='3.5'/><path d='M5 20a7 7 0 "
                        "0 1 14 0'/>",
                        kPrivateInk),
       .needs = v1::ACTION_SEEK_PRIVATELY,
       .checked = [&editor] { return editor.session.status().detached(); },
       .run =
           [&editor, playhead] {
             model::SeekPrivately(editor,
                                  editor.session.status().detached()
                                      ? std::nullopt
                                      : std::optional(playhead->tick()));
           }});
}

void AddRepairCommands(Shell& shell, const SharedPlayhead& playhead) {
  model::Editor& editor = shell.editor;
  const auto add = [&](const std::string& id, const QString& text,
                       v1::TickStatus needed, bool here,
                       std::function<void()> run,
                       const QList<QKeySequence>& keys = {}) {
    const auto why_not = [&editor, needed, here]() -> std::string {
      const v1::SessionStatus& status = editor.session.status();
      if (const auto& job = editor.remote.job()) {
        return "wait until " + job->label + " is done";
      }
      if (model::FirstRangeAsBadAs(status, needed) == nullptr) {
        return "no state is invalid";
      }
      return here && status.tick_status() == v1::TICK_STATUS_VALID
                 ? "the state at the playhead is valid, and needs no accepting"
                 : "";
    };
    shell.actions.Add({.id = "timeline." + id,
                       .text = text,
                       .menu = "Timeline/repair",
                       .keys = keys,
                       .needs = v1::ACTION_REPAIR,
                       .why_not = why_not,
                       .run = std::move(run)});
  };
  constexpr v1::TickStatus kAnyDoubt = v1::TICK_STATUS_ACCEPTABLE;
  shell.actions.Add({.id = "timeline.reopen",
                     .text = "Reopen the take",
                     .menu = "Timeline/repair",
                     .needs = v1::ACTION_SWITCH_TAKE,
                     .why_not =
                         [&editor] {
                           if (editor.session.testing()) return "it is open";
                           return editor.session.status().take().empty()
                                      ? "there is no take yet"
                                      : "";
                         },
                     .run =
                         [&editor] {
                           model::SwitchTake(editor,
                                             editor.session.status().take());
                         }});
  add("resimulate", "Re-simulate", kAnyDoubt, false,
      [&editor] { model::Resimulate(editor, {}, false); },
      {Qt::CTRL | Qt::Key_R});
  add("by-hand", "Play on by hand", kAnyDoubt, false,
      [&editor] { model::Resimulate(editor, {}, true); });
  add("accept", "Accept", v1::TICK_STATUS_INVALID, false,
      [&editor] { model::AcceptInvalid(editor); });
  add("resimulate-here", "Accept this state and re-simulate", kAnyDoubt, true,
      [&editor, playhead] {
        model::Resimulate(editor, playhead->tick(), false);
      });
  add("by-hand-here", "Accept this state and play on", kAnyDoubt, true,
      [&editor, playhead] {
        model::Resimulate(editor, playhead->tick(), true);
      });
}

void AddZoomCommands(Shell& shell, TimelineBar& bar) {
  const auto add = [&shell](const std::string& id, const QString& text,
                            std::string_view icon, QKeyCombination keys,
                            std::function<void()> run) {
    shell.actions.Add({.id = "timeline." + id,
                       .text = text,
                       .menu = "Timeline/zoom",
                       .icon = LineIcon(icon),
                       .keys = {keys},
                       .run = std::move(run)});
  };
  add("zoom-in", "Zoom the timeline in", "<path d='M6 12h12M12 6v12'/>",
      Qt::CTRL | Qt::Key_BracketRight, [&bar] { bar.Zoom(2); });
  add("zoom-out", "Zoom the timeline out", "<path d='M6 12h12'/>",
      Qt::CTRL | Qt::Key_BracketLeft, [&bar] { bar.Zoom(0.5); });
  add("fit", "Show the whole take",
      "<path d='M3 7v10M21 7v10M7 12h10M9 9.5L6.5 12 9 14.5M15 9.5l2.5 "
      "2.5-2.5 2.5'/>",
      Qt::CTRL | Qt::Key_Home, [&bar] { bar.Fit(); });
}

}  // namespace

void AddTimelineCommands(Shell& shell, const SharedPlayhead& playhead,
                         TimelineBar& bar) {
  AddPlaybackCommands(shell, playhead);
  AddMoveCommands(shell, playhead);
  shell.actions.Add(
      {.id = "timeline.marker",
       .text = "Add a marker",
       .menu = "Timeline/moves",
       .icon = LineIcon("<path d='M7 20V5h11l-3 4 3 4H7'/>", kMarkerInk),
       .keys = {Qt::Key_M},
       .needs = v1::ACTION_ORGANISE,
       .why_not =
           [&shell] {
             return shell.editor.session.testing() ? "" : "no test is open";
           },
       .run =
           [&shell, playhead] {
             model::AddMarker(shell.editor, playhead->tick());
           }});
  shell.actions.Add({.id = "take.fork",
                     .text = "Fork here",
                     .menu = "Timeline/moves",
                     .needs = v1::ACTION_FORK,
                     .run = [&shell, playhead] {
                       model::ForkTake(shell.editor, playhead->tick());
                     }});
  AddRepairCommands(shell, playhead);
  AddZoomCommands(shell, bar);
  for (const auto& [what, gesture] :
       {std::pair("Scrub", "Drag"),
        {"Go to a marker, an input or an event", "Click it"},
        {"Edit a marker", "Double-click it"},
        {"Change an input, remove a marker, fork", "Right click"},
        {"Zoom the timeline", "Wheel"},
        {"Pan the timeline", "Middle drag  or  Shift+Wheel"}}) {
    DescribeGesture(shell, "Timeline", what, gesture);
  }
}

}  // namespace retake::gui
