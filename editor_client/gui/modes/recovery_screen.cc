#include "editor_client/gui/modes/recovery_screen.h"

#include "editor_client/gui/shell/card.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/model/transport.h"

namespace retake::gui {

RecoveryScreen::RecoveryScreen(Shell& shell, FileCommands& files) {
  setObjectName("recovery");
  model::Editor& editor = shell.editor;
  const auto recover = [&editor](bool reload) {
    model::ChangeMode(
        editor,
        [reload](const client::Client& server) {
          return server.Recover(reload).status();
        },
        [&editor](const absl::Status& status) {
          if (!status.ok()) editor.remarked.Emit(MessageOf(status));
        });
  };
  QLabel* cause = PlainLabel();
  cause->setObjectName("recovery-cause");
  cause->setWordWrap(true);
  QPushButton* retry =
      Card("Try again", "Rebuild the design view from the scenario as it is.",
           [recover] { recover(false); });
  QPushButton* reload = Card("Reload the last saved scenario",
                             "Go back to the file that was last opened or "
                             "saved. Undo brings your edits back.",
                             [recover] { recover(true); });
  QVBoxLayout* column = CentredColumn(*this, "Stop has failed");
  column->addWidget(cause);
  column->addWidget(
      HintLabel("The scenario, its takes and its history are whole."));
  column->addSpacing(8);
  column->addWidget(retry);
  column->addWidget(reload);
  column->addWidget(
      Card("Save a rescue copy…",
           "Write the scenario, with all its edits, to a file on this machine.",
           [&files] { files.SaveRescueCopy(); }));
  editor.session.changed.Subscribe(
      subscriptions_, [=, &session = editor.session](const model::Moment&) {
        const v1::Transition& failure = session.status().failure();
        cause->setText(Sentence(
            fmt::format("while {}: {}", failure.doing(), failure.cause())));
        retry->setEnabled(session.Allows(v1::ACTION_RECOVER));
        reload->setEnabled(session.Allows(v1::ACTION_RECOVER));
      });
}

}  // namespace retake::gui
