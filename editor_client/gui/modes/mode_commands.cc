#include "editor_client/gui/modes/mode_commands.h"

#include <utility>

#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"
#include "editor_client/model/transport.h"

namespace retake::gui {
namespace {

void AddModeSwitch(Shell& shell, v1::Mode mode, Command command) {
  model::Editor& editor = shell.editor;
  command.menu = "Test/modes";
  command.run = [&editor, mode] { model::EnterMode(editor, mode); };
  shell.actions.Add(std::move(command));
}

void AddReversal(Shell& shell, Command command,
                 client::Client::StatusResult (client::Client::*call)() const) {
  model::Editor& editor = shell.editor;
  command.menu = "Edit/history";
  command.label = [&editor, verb = command.text, needs = command.needs] {
    return (verb + " " +
            Text(editor.session.Availability(needs).subject()).left(60))
        .trimmed();
  };
  command.run = [&editor, call] {
    editor.interrupted.Emit();
    editor.remote.Send([call, epoch = editor.session.status().epoch()](
                           const client::Client& server) {
      return (server.InEpoch(epoch).*call)().status();
    });
  };
  shell.actions.Add(std::move(command));
}

// Goes on the way that is least surprising: the past plays back, and only the
// take's end records.
std::pair<v1::Mode, v1::Action> Toggled(const model::SessionView& session) {
  const v1::SessionStatus& status = session.status();
  if (session.running()) return {v1::MODE_PAUSED, v1::ACTION_PAUSE};
  if (session.testing() && status.tick() < status.end_tick()) {
    return {v1::MODE_PLAYBACK, v1::ACTION_PLAYBACK};
  }
  return {v1::MODE_PLAY, v1::ACTION_PLAY};
}

void TogglePause(model::Editor& editor) {
  v1::Pace pace = editor.session.status().pace();
  pace.clear_backwards();
  model::EnterMode(editor, Toggled(editor.session).first, pace);
}

void RecordAtFullSpeed(model::Editor& editor) {
  constexpr uint32_t kMilliseconds = 30'000;
  editor.interrupted.Emit();
  editor.remote.Work(
      "recording",
      [ticks = kMilliseconds / editor.session.status().tick_ms()](
          const client::Client& server, const client::OnProgress& progress) {
        return server.Run(ticks, progress).status();
      });
}

}  // namespace

void AddModeCommands(Shell& shell) {
  model::Editor& editor = shell.editor;
  AddModeSwitch(
      shell, v1::MODE_PLAY,
      {.id = "test.play",
       .text = "Play",
       .icon = LineIcon("<path d='M7 4.5v15l12-7.5z' fill='currentColor'/>",
                        ink::kValid),
       .keys = {Qt::Key_F5},
       .needs = v1::ACTION_PLAY});
  AddModeSwitch(
      shell, v1::MODE_PAUSED,
      {.id = "test.pause",
       .text = "Pause",
       .icon = LineIcon(
           "<path d='M7 5h3v14H7zM14 5h3v14h-3z' fill='currentColor'/>"),
       .keys = {Qt::Key_F6},
       .needs = v1::ACTION_PAUSE});
  shell.actions.Add(
      {.id = "test.step",
       .text = "Step",
       .menu = "Test/modes",
       .icon = LineIcon(
           "<path d='M6 6v12l9-6z' fill='currentColor'/><path d='M18 5v14'/>"),
       .keys = {Qt::Key_F10, Qt::Key_Period},
       .needs = v1::ACTION_STEP,
       .run = [&editor] {
         editor.remote.Send([](const client::Client& server) {
           return server.Step().status();
         });
       }});
  shell.actions.Add(
      {.id = "test.run",
       .text = "Record 30 s",
       .menu = "Test/modes",
       .icon = LineIcon(
           "<path d='M3 6v12l8-6zM13 6v12l8-6z' fill='currentColor'/>"),
       .keys = {Qt::Key_F9},
       .needs = v1::ACTION_RUN,
       .run = [&editor] { RecordAtFullSpeed(editor); }});
  AddModeSwitch(
      shell, v1::MODE_EDIT,
      {.id = "test.edit",
       .text = "Edit",
       .icon = LineIcon(
           "<path d='M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5L17.5 10'/>",
           ink::kAcceptable),
       .keys = {Qt::Key_F7},
       .needs = v1::ACTION_ENTER_EDIT});
  AddModeSwitch(
      shell, v1::MODE_DESIGN,
      {.id = "test.stop",
       .text = "Stop",
       .icon = LineIcon(
           "<rect x='6' y='6' width='12' height='12' fill='currentColor'/>",
           ink::kInvalid),
       .keys = {Qt::Key_F8, Qt::SHIFT | Qt::Key_F5},
       .needs = v1::ACTION_STOP});
  shell.actions.Add(
      {.id = "test.toggle",
       .text = "Pause or go on",
       .menu = "Test/modes",
       .keys = {Qt::Key_Space},
       .why_not =
           [&session = editor.session] {
             return session.Availability(Toggled(session).second).why_not();
           },
       .run = [&editor] { TogglePause(editor); }});

  AddReversal(
      shell,
      {.id = "edit.undo",
       .text = "Undo",
       .icon = LineIcon("<path d='M8 5L4 9l4 4M4 9h10.5a5 5 0 0 1 0 10H10'/>"),
       .keys = {Qt::CTRL | Qt::Key_Z},
       .needs = v1::ACTION_UNDO},
      &client::Client::Undo);
  AddReversal(
      shell,
      {.id = "edit.redo",
       .text = "Redo",
       .icon = LineIcon("<path d='M16 5l4 4-4 4M20 9H9.5a5 5 0 0 0 0 10H14'/>"),
       .keys = {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y},
       .needs = v1::ACTION_REDO},
      &client::Client::Redo);
}

}  // namespace retake::gui
