#include "editor_client/gui/files/start_screen.h"

#include <QFileInfo>
#include <memory>

#include "editor_client/gui/shell/card.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"

namespace retake::gui {
namespace {

void RemoveCards(QVBoxLayout& list) {
  while (const std::unique_ptr<QLayoutItem> item{list.takeAt(0)}) {
    item->widget()->deleteLater();
  }
}

QPushButton* CardFor(const Shell& shell, const char* id,
                     const QString& explanation) {
  QAction* action = shell.actions.Get(id);
  QPushButton* card =
      Card(action->text(), explanation, [action] { action->trigger(); });
  QObject::connect(action, &QAction::enabledChanged, card,
                   &QWidget::setEnabled);
  return card;
}

}  // namespace

StartScreen::StartScreen(Shell& shell, FileCommands& files)
    : files_(files),
      trouble_(PlainLabel()),
      examples_(new QVBoxLayout),
      recent_(new QVBoxLayout) {
  setObjectName("start");
  trouble_->setObjectName("trouble");
  trouble_->setWordWrap(true);
  trouble_->setStyleSheet("color: " + QColor(ink::kAcceptable).name());
  auto* left = new QVBoxLayout;
  left->addWidget(Heading("Start"));
  left->addWidget(CardFor(shell, "file.new", "Flat, empty land."));
  left->addWidget(
      CardFor(shell, "file.open",
              "A scenario, a replay or a 0 A.D. map. Or drop one here."));
  left->addWidget(CardFor(shell, "file.shipped", "From an installed 0 A.D."));
  left->addWidget(
      CardFor(shell, "file.connect", "Work with others in one session."));
  left->addLayout(recent_);
  left->addStretch();
  auto* right = new QVBoxLayout;
  right->addWidget(Heading("Examples"));
  right->addLayout(examples_);
  right->addStretch();
  auto* halves = new QHBoxLayout;
  halves->setSpacing(8);
  halves->addLayout(left, 1);
  halves->addSpacing(16);
  halves->addLayout(right, 1);
  QVBoxLayout* column = CentredColumn(*this, "Retake");
  column->addWidget(
      HintLabel("Play a scenario, scrub back, fix the map and play on."));
  column->addWidget(trouble_);
  column->addLayout(halves);

  model::Editor& editor = shell.editor;
  editor.session.changed.Subscribe(
      subscriptions_, [this, &editor](const model::Moment&) {
        const model::Moment& now = editor.session.moment();
        if (now.link != model::Link::kNone) return trouble_->clear();
        trouble_->setText(now.trouble.ok() ? "Connecting…"
                                           : Sentence(MessageOf(now.trouble)));
      });
  editor.game.changed.Subscribe(
      subscriptions_, [this, &editor] { ShowExamples(editor.game.info()); });
}

void StartScreen::showEvent(QShowEvent* /*event*/) {
  RemoveCards(*recent_);
  const QStringList paths = FileCommands::RecentFiles().mid(0, 3);
  if (!paths.empty()) recent_->addWidget(Heading("Recent"));
  for (const QString& path : paths) {
    const QFileInfo file(path);
    recent_->addWidget(
        Card(file.fileName(),
             fontMetrics().elidedText(file.path(), Qt::ElideMiddle, 320),
             [this, path] { files_.OpenFile(path); }));
  }
}

void StartScreen::ShowExamples(const v1::GameInfo& game) {
  RemoveCards(*examples_);
  for (const v1::Example& example : game.examples()) {
    examples_->addWidget(
        Card(Text(example.name()), Text(example.summary()),
             [this, name = example.name()] {
               files_.Open({model::Source::Kind::kExample, name});
             }));
  }
}

}  // namespace retake::gui
