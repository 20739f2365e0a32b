#include "editor_client/gui/timeline/timeline_menu.h"

#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <algorithm>

#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/timeline/call_dialog.h"
#include "editor_client/model/timeline/take_actions.h"

namespace retake::gui {
namespace {

void Offer(QMenu& menu, const QString& text, const std::string& why_not,
           const std::function<void()>& run) {
  QAction* action = menu.addAction(AsMenuText(text), run);
  action->setEnabled(why_not.empty());
  action->setToolTip(AsToolTip(Sentence(why_not)));
  menu.setToolTipsVisible(true);
}

void OfferRevisions(QMenu& menu, model::Editor& editor, Tick playhead,
                    model::Cluster pins) {
  const model::SessionView& session = editor.session;
  const std::string why_not = session.Availability(v1::ACTION_REVISE).why_not();
  v1::ReviseRequest request;
  for (const model::Pin& pin : pins) request.add_inputs(pin.input);
  const auto offer = [&](const QString& text, const std::string& reason) {
    Offer(menu, text, reason,
          [&editor, request] { model::ReviseInputs(editor, request); });
  };
  request.set_move_to(playhead);
  offer("Move to the playhead",
        why_not.empty() ? session.Availability(v1::ACTION_SEEK).why_not()
                        : why_not);
  if (std::ranges::all_of(pins, [](const model::Pin& pin) {
        return pin.kind == model::Pin::Kind::kIntervention;
      })) {
    request.mutable_promote();
    offer("Promote into the scenario", why_not);
  }
  request.mutable_remove();
  offer("Remove", why_not);
}

void OfferForInputs(QMenu& menu, Shell& shell, const Chart& chart,
                    model::Cluster pins) {
  constexpr size_t kMostListed = 20;
  const auto title = [&chart](const model::Pin& pin) {
    return AsMenuText(chart.Time(pin.tick) + "  " + Text(pin.text).left(80));
  };
  menu.addAction(pins.size() == 1 ? title(pins.front())
                                  : QString("%1 inputs").arg(pins.size()))
      ->setEnabled(false);
  OfferRevisions(menu, shell.editor, chart.playhead, pins);
  if (!shell.editor.session.Allows(v1::ACTION_REVISE)) {
    Offer(menu, "Enter edit mode to change inputs",
          shell.editor.session.Availability(v1::ACTION_ENTER_EDIT).why_not(),
          [&shell] { shell.actions.Get("test.edit")->trigger(); });
  }
  if (pins.size() == 1) return;
  menu.addSeparator();
  for (size_t i = 0; i < std::min(pins.size(), kMostListed); ++i) {
    OfferRevisions(*menu.addMenu(title(pins[i])), shell.editor, chart.playhead,
                   pins.subspan(i, 1));
  }
}

}  // namespace

void ShowTimelineMenu(Shell& shell, const Chart& chart, QPoint point,
                      QPoint on_screen) {
  model::Editor& editor = shell.editor;
  const Chart::Hit hit = chart.At(point);
  const std::string organise =
      editor.session.Availability(v1::ACTION_ORGANISE).why_not();
  auto* menu = new QMenu(&shell.window);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  if (hit.marker != nullptr) {
    Offer(*menu, "Edit the marker…", organise,
          [&shell, marker = *hit.marker] { EditMarker(shell, marker); });
    Offer(*menu, "Remove the marker", organise,
          [&editor, name = hit.marker->name()] {
            model::RemoveMarker(editor, name);
          });
  } else if (!hit.pins.empty() &&
             chart.RowOf(Chart::Lane::kInputs).contains(point)) {
    OfferForInputs(*menu, shell, chart, hit.pins);
  } else if (hit.range && hit.range->status() != v1::TICK_STATUS_VALID) {
    for (const char* id : {"resimulate", "by-hand", "accept"}) {
      menu->addAction(shell.actions.Get(std::string("timeline.") + id));
    }
  }
  menu->addSeparator();
  Offer(*menu, "Add a marker at " + chart.Time(hit.tick), organise,
        [&editor, tick = hit.tick] { model::AddMarker(editor, tick); });
  Offer(*menu, "Fork a take at " + chart.Time(hit.tick),
        editor.session.Availability(v1::ACTION_FORK).why_not(),
        [&editor, tick = hit.tick] { model::ForkTake(editor, tick); });
  menu->addAction(shell.actions.Get("timeline.fit"));
  menu->popup(on_screen);
}

void EditMarker(Shell& shell, const v1::Marker& marker) {
  auto* dialog = new CallDialog(shell, "Marker", "Save");
  auto* name = dialog->AddField<QLineEdit>("Name");
  auto* note = dialog->AddField<QPlainTextEdit>("Note");
  name->setText(Text(marker.name()));
  name->selectAll();
  name->setFocus();
  note->setPlainText(Text(marker.note()));
  note->setTabChangesFocus(true);
  note->setMaximumHeight(110);
  dialog->Open([marker, name, note] {
    v1::Marker edited = marker;
    edited.set_name(name->text().trimmed().toStdString());
    edited.set_note(note->toPlainText().toStdString());
    return model::ReplacingMarker(marker.name(), edited);
  });
}

}  // namespace retake::gui
