#include "editor_client/gui/viewport/viewport_commands.h"

#include <QClipboard>
#include <QGuiApplication>
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "common/declarations.h"
#include "editor_client/gui/shell/menus.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"
#include "editor_client/model/tools/camera_moves.h"
#include "editor_client/model/tools/clipboard.h"
#include "editor_client/model/tools/object_edits.h"
#include "editor_client/model/tools/selecting.h"

namespace retake::gui {
namespace {

using tools::ToolKind;

struct ToolEntry {
  ToolKind kind;
  const char* id;
  const char* text;
  Qt::Key key;
  const char* shapes;
};

constexpr std::array<ToolEntry, 9> kToolEntries = {{
    {ToolKind::kSelect, "tool.select", "Select and move", Qt::Key_V,
     "<path d='M6 3.5l12.5 9-5.5 1 3 6-2.6 1.2-3-6L6 18.5z'/>"},
    {ToolKind::kPlace, "tool.place", "Place", Qt::Key_P,
     "<path d='M3.5 11L12 4l8.5 7M6 9.5V20h12V9.5M12 11.5v5M9.5 14h5'/>"},
    {ToolKind::kScatter, "tool.scatter", "Scatter", Qt::Key_B,
     "<path d='M7 3l3.5 7h-7zM7 10v2M17.5 6l3.5 7h-7zM17.5 13v2M10 13l3.5 "
     "7h-7zM10 20v2'/>"},
    {ToolKind::kRegion, "tool.region", "Draw a region", Qt::Key_O,
     "<path d='M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4'/>"
     "<circle cx='12' cy='12' r='4'/>"},
    {ToolKind::kRaise, "tool.raise", "Raise", Qt::Key_R,
     "<path d='M2.5 20c5 0 5-6 9.5-6s4.5 6 9.5 6M12 10V3M9 6l3-3 3 3'/>"},
    {ToolKind::kLower, "tool.lower", "Lower", Qt::Key_D,
     "<path d='M2.5 14c5 0 5 6 9.5 6s4.5-6 9.5-6M12 4v9M9 10l3 3 3-3'/>"},
    {ToolKind::kFlatten, "tool.flatten", "Flatten", Qt::Key_N,
     "<path d='M2.5 20l4-8h11l4 8M6.5 7h11'/>"},
    {ToolKind::kSmooth, "tool.smooth", "Smooth", Qt::Key_U,
     "<path d='M3 9l3.5-4 3.5 5 4-5 3.5 5L21 6M3 18c6-6 12 5 18-2'/>"},
    {ToolKind::kPaint, "tool.paint", "Paint the ground", Qt::Key_C,
     "<path d='M20.5 3.5L10 12l2.5 2.5zM9 14c-4 0-2 5-5.5 6.5C9 "
     "21 12 18 9 14z'/>"},
}};

std::function<std::string()> NeedsSelection(const model::Editor& editor) {
  return [&editor] {
    return editor.selection.empty() ? "nothing is selected" : "";
  };
}

void AddToolCommands(Shell& shell, tools::ToolOptions& options) {
  model::Editor& editor = shell.editor;
  for (const ToolEntry& tool : kToolEntries) {
    shell.actions.Add(
        {.id = tool.id,
         .text = tool.text,
         .menu =
             tool.kind < ToolKind::kRaise ? "Tools/objects" : "Tools/ground",
         .icon = LineIcon(tool.shapes),
         .keys = {tool.key},
         .needs = v1::ACTION_EDIT,
         .checked = [&] { return options.tool.get() == tool.kind; },
         .run = [&] { options.tool.Set(tool.kind); }});
  }
  const auto add_resize = [&](Command command, double way) {
    command.menu = "Tools/options";
    command.needs = v1::ACTION_EDIT;
    command.run = [&options, way] {
      const double radius = options.radius.get();
      options.radius.Set(std::clamp(radius + way * std::ceil(radius / 6),
                                    tools::kLeastRadius, tools::kMostRadius));
    };
    shell.actions.Add(std::move(command));
  };
  add_resize({.id = "brush.larger",
              .text = "Larger brush",
              .keys = {Qt::Key_Plus, Qt::Key_Equal}},
             1);
  add_resize(
      {.id = "brush.smaller", .text = "Smaller brush", .keys = {Qt::Key_Minus}},
      -1);
  const auto snapping = [&editor] {
    return editor.outline.settings().editor().snap_to_grid();
  };
  shell.actions.Add(
      {.id = "grid.snap",
       .text = "Snap to grid",
       .menu = "Tools/options",
       .icon = LineIcon("<path d='M9 4v16M15 4v16M4 9h16M4 15h16'/>"),
       .keys = {Qt::Key_G},
       .needs = v1::ACTION_EDIT,
       .checked = snapping,
       .run = [&editor, snapping] {
         editor.interrupted.Emit();
         model::Transact(editor,
                         snapping() ? "stop snapping" : "snap to the grid",
                         {model::SetEdit("editor.snap_to_grid",
                                         snapping() ? "false" : "true")});
       }});
  const auto add_scope = [&](Command command, v1::Scope scope) {
    command.menu = "Tools/scope";
    command.needs = v1::ACTION_EDIT_NOW;
    command.checked = [&editor, scope] { return editor.scope.get() == scope; };
    command.run = [&editor, scope] { editor.scope.Set(scope); };
    shell.actions.Add(std::move(command));
  };
  add_scope({.id = "scope.scenario", .text = "Edit the scenario"},
            v1::SCOPE_SCENARIO);
  add_scope({.id = "scope.now", .text = "Edit only now"}, v1::SCOPE_NOW);
}

void AddClipboardCommands(Shell& shell, const tools::InputRouter& router) {
  model::Editor& editor = shell.editor;
  const auto add = [&shell](Command command) {
    command.menu = "Edit/objects";
    command.needs = v1::ACTION_EDIT;
    shell.actions.Add(std::move(command));
  };
  const auto copy = [&editor] {
    QGuiApplication::clipboard()->setText(Text(tools::CopySelection(editor)));
  };
  add({.id = "edit.cut",
       .text = "Cut",
       .keys = {Qt::CTRL | Qt::Key_X},
       .why_not = NeedsSelection(editor),
       .run = [&editor, copy] {
         copy();
         tools::DeleteSelection(editor, "cut");
       }});
  add({.id = "edit.copy",
       .text = "Copy",
       .keys = {Qt::CTRL | Qt::Key_C},
       .why_not = NeedsSelection(editor),
       .run = copy});
  add({.id = "edit.paste",
       .text = "Paste",
       .keys = {Qt::CTRL | Qt::Key_V},
       .run = [&editor, &router] {
         tools::Paste(editor,
                      QGuiApplication::clipboard()->text().toStdString(),
                      router.pointer());
       }});
  add({.id = "edit.duplicate",
       .text = "Duplicate",
       .keys = {Qt::CTRL | Qt::Key_D},
       .why_not = NeedsSelection(editor),
       .run = [&editor] { tools::DuplicateSelection(editor); }});
  add({.id = "edit.delete",
       .text = "Delete",
       .keys = {Qt::Key_Delete, Qt::Key_Backspace},
       .why_not = NeedsSelection(editor),
       .run = [&editor] { tools::DeleteSelection(editor); }});
  add({.id = "edit.select-all",
       .text = "Select all",
       .keys = {Qt::CTRL | Qt::Key_A},
       .run = [&editor] { tools::SelectAll(editor); }});
}

void AddCameraCommands(Shell& shell, tools::CameraDirector& director) {
  model::Editor& editor = shell.editor;
  shell.actions.Add({.id = "view.frame",
                     .text = "Frame the selection",
                     .menu = "View/camera",
                     .keys = {Qt::Key_F},
                     .why_not = NeedsSelection(editor),
                     .run = [&editor, &director] {
                       director.BreakOff();
                       tools::FrameSelection(editor);
                     }});
  shell.actions.Add({.id = "view.whole-map",
                     .text = "Show the whole map",
                     .menu = "View/camera",
                     .keys = {Qt::Key_H},
                     .run = [&editor, &director] {
                       director.BreakOff();
                       editor.camera.ShowWholeMap();
                     }});
  model::Setting<bool>& follows = director.follows_recording;
  shell.actions.Add({.id = "view.follow-recording",
                     .text = "Follow the recorded view",
                     .menu = "View/camera",
                     .checked = [&follows] { return follows.get(); },
                     .run = [&follows] { follows.Set(!follows.get()); }});
}

void AddOrderCommands(Shell& shell, tools::InputRouter& router) {
  const auto add = [&shell](v1::Order::ActionCase action, Command command) {
    command.menu = "Test/orders";
    command.needs = v1::ACTION_ORDER;
    command.why_not = [&editor = shell.editor, action]() -> std::string {
      if (!Takes(editor.game.info(), action))
        return "the game has no such order";
      return NeedsSelection(editor)();
    };
    shell.actions.Add(std::move(command));
  };
  add(v1::Order::kAttackMove,
      {.id = "order.attack-move",
       .text = "Attack-move",
       .icon =
           LineIcon("<path d='M20 4h-4L8 13l3 3 9-8zM6 12l6 6M9 15l-5 5'/>"),
       .keys = {Qt::Key_A},
       .run = [&router] {
         router.game().AimAttackMove();
         router.Refresh();
       }});
  add(v1::Order::kStop,
      {.id = "order.stop",
       .text = "Halt, or empty the queue",
       .icon = LineIcon(
           "<path d='M8.5 4h7L20 8.5v7L15.5 20h-7L4 15.5v-7zM8 12h8'/>"),
       .keys = {Qt::Key_S},
       .run = [&router] {
         router.game().Stop();
         router.Refresh();
       }});
}

constexpr std::array<std::array<const char*, 3>, 17> kViewportGestures = {{
    {"Camera", "Pan", "Middle drag, Alt+left drag or arrow keys"},
    {"Camera", "Orbit", "Right drag (with Alt while playing), or Q and E"},
    {"Camera", "Zoom to the pointer", "Wheel or pinch"},
    {"Camera", "Leave a cinematic", "Escape, or any move of the camera"},
    {"Editing", "Select", "Click, or drag a box"},
    {"Editing", "Add to the selection", "Shift+click, or Shift+drag"},
    {"Editing", "Select all alike in view", "Double click"},
    {"Editing", "Move", "Drag an object, a ghost or an arrow"},
    {"Editing", "Turn", "Drag the ring"},
    {"Editing", "Turn snapping round", "Hold Ctrl"},
    {"Editing", "Swap raising and lowering", "Shift+drag"},
    {"Editing", "Cancel a drag, or leave a tool", "Escape"},
    {"Playing", "Select", "Click, or drag a box"},
    {"Playing", "Move, attack, gather or repair", "Right click"},
    {"Playing", "Make a group", "Ctrl+0 to Ctrl+9"},
    {"Playing", "Select a group, then look at it", "0 to 9"},
    {"Playing", "Train five, or build several", "Shift+click"},
}};

}  // namespace

void AddViewportCommands(Shell& shell, tools::InputRouter& router) {
  AddToolCommands(shell, router.options());
  AddClipboardCommands(shell, router);
  AddCameraCommands(shell, router.director());
  AddOrderCommands(shell, router);
  for (const auto& [group, what, gesture] : kViewportGestures) {
    DescribeGesture(shell, group, what, gesture);
  }
}

}  // namespace retake::gui
