#include "editor_client/gui/files/connect_dialog.h"

#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPointer>
#include <QSettings>
#include <utility>

#include "editor_client/gui/shell/form_dialog.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"
#include "editor_client/model/lane.h"

namespace retake::gui {
namespace {

class ConnectDialog final : public FormDialog {
 public:
  explicit ConnectDialog(Shell& shell)
      : FormDialog(shell.window, "Connect to a server", "Connect"),
        editor_(shell.editor),
        address_(AddField<QComboBox>("Server")),
        user_(AddField<QLineEdit>("Your name")),
        token_(AddField<QLineEdit>("Token")),
        certificate_(AddField<QLineEdit>("Certificate")),
        session_(AddField<QComboBox>("Session")),
        verdict_(HintLabel()) {
    const client::ClientOptions& now = editor_.options;
    setMinimumWidth(520);
    address_->setEditable(true);
    address_->addItems(QSettings().value("servers").toStringList());
    address_->setEditText(Text(now.address));
    address_->lineEdit()->setPlaceholderText(
        "HOST:PORT, or empty for this machine");
    user_->setText(Text(now.user));
    user_->setPlaceholderText("Your login name, or the token's owner");
    token_->setText(Text(now.token));
    token_->setEchoMode(QLineEdit::Password);
    token_->setPlaceholderText(
        "From the server's admin. It is not remembered.");
    certificate_->setText(Text(now.ca_file.string()));
    certificate_->setPlaceholderText("The server's, if it signed its own");
    connect(
        certificate_->addAction(LineIcon("<path d='M3 19V5h6l2 3h10v11z'/>"),
                                QLineEdit::TrailingPosition),
        &QAction::triggered, this, [this] { Browse(); });
    session_->setEditable(true);
    session_->setEditText(Text(now.session));
    verdict_->setObjectName("verdict");
    verdict_->setMinimumHeight(3 * fontMetrics().height());
    verdict_->setAlignment(Qt::AlignTop);
    auto* test = new QPushButton("List its sessions");
    test->setAutoDefault(false);
    connect(test, &QPushButton::clicked, this, [this] { Probe(false); });
    form().addRow("", test);
    form().addRow(verdict_);
  }
  ~ConnectDialog() override { stop_.request_stop(); }

  // The editor leaves its session only for a server that answers.
  void accept() override { Probe(true); }

 private:
  client::ClientOptions Options() const {
    return {.address = address_->currentText().trimmed().toStdString(),
            .game = editor_.options.game,
            .session = session_->currentText().trimmed().toStdString(),
            .user = user_->text().trimmed().toStdString(),
            .token = token_->text().trimmed().toStdString(),
            .ca_file = certificate_->text().trimmed().toStdString()};
  }

  void Browse() {
    auto* files = new QFileDialog(this, "The server's certificate", {},
                                  "Certificates (*.pem *.crt);;All files (*)");
    files->setAttribute(Qt::WA_DeleteOnClose);
    connect(files, &QFileDialog::fileSelected, certificate_,
            &QLineEdit::setText);
    files->open();
  }

  void Probe(bool then_connect) {
    verdict_->setText("Asking the server…");
    lane_.Add("probe", [this, then_connect, options = Options(),
                        stop = stop_.get_token()] {
      const auto server = client::Client::Connect(options);
      const absl::StatusOr<v1::SessionList> list =
          server.ok() ? server->Until(stop).ListSessions() : server.status();
      QMetaObject::invokeMethod(
          this,
          [=, this] {
            if (!list.ok())
              return verdict_->setText(Sentence(MessageOf(list.status())));
            then_connect ? Join(options) : ShowSessions(*list);
          },
          Qt::QueuedConnection);
    });
  }

  void ShowSessions(const v1::SessionList& list) {
    const QString typed = session_->currentText();
    session_->clear();
    for (const auto& summary : list.sessions())
      session_->addItem(Text(summary.name()));
    session_->setEditText(typed);
    verdict_->setText(list.sessions().empty()
                          ? "The server answers, and has no sessions yet."
                          : "Pick a session, or name a new one.");
    if (!list.sessions().empty()) session_->showPopup();
  }

  void Join(const client::ClientOptions& options) {
    if (!isVisible()) return;
    if (editor_.Busy() && !std::exchange(warned_, true)) {
      return verdict_->setText(
          "What you last asked of this session is not answered yet, and may be "
          "lost. Press Connect again to leave anyway.");
    }
    QStringList known = QSettings().value("servers").toStringList();
    if (!options.address.empty()) known.prepend(Text(options.address));
    known.removeDuplicates();
    QSettings().setValue("servers", known.mid(0, 10));
    editor_.Connect(options);
    QDialog::accept();
  }

  model::Editor& editor_;
  QComboBox* address_;
  QLineEdit* user_;
  QLineEdit* token_;
  QLineEdit* certificate_;
  QComboBox* session_;
  QLabel* verdict_;
  bool warned_ = false;
  std::stop_source stop_;
  model::Lane lane_;
};

}  // namespace

void AskToConnect(Shell& shell) { (new ConnectDialog(shell))->open(); }

}  // namespace retake::gui
