#include <QBoxLayout>
#include <QButtonGroup>
#include <QKeyEvent>
#include <QToolButton>
#include <array>

#include "editor_client/gui/forms/pages/pages.h"
#include "editor_client/gui/forms/panels.h"
#include "editor_client/gui/shell/text.h"

namespace retake::gui {
namespace {

struct ScenarioPage {
  const char* title;
  // The scenario's fields that it shows.
  const char* fields;
  void (*add)(Form&, Rows&);
  // Whether it is of use to a game that takes none of the standard orders.
  bool for_any_game = false;
};
constexpr std::array<ScenarioPage, 10> kScenarioPages = {
    {{"Info", "info seed victory properties", AddInfoPage, true},
     {"Players", "players", AddPlayersPage, true},
     {"Diplomacy", "diplomacy", AddDiplomacyPage},
     {"Tech tree", "civilisations", AddTechPage},
     {"Templates", "templates", AddTemplatesPage, true},
     {"Triggers", "triggers", AddTriggersPage},
     {"Regions", "regions", AddRegionsPage},
     {"Light and water", "lighting terrain", AddLightPage, true},
     {"Music", "playlist", AddMusicPage},
     {"Cinematics", "cinematics", AddCinematicsPage}}};
constexpr int kPagesPerRow = 5;

bool HoldsAny(const Form& form, const std::string& collection) {
  return v1::Scenario::GetReflection()->FieldSize(
             form.scenario(),
             v1::Scenario::descriptor()->FindFieldByName(collection)) > 0;
}

class ScenarioPanel : public QWidget {
 public:
  explicit ScenarioPanel(Shell& shell)
      : shell_(shell), form_(*new Form(shell)) {
    auto* rows = new Rows;
    scroll_ = LayOutPanel(*this, MakeTop(), rows);
    rows->AddVarying(
        form_,
        [this] {
          return form_.scenario().uuid().empty()
                     ? ""
                     : form_.scenario().uuid() +
                           std::to_string(form_.editor.game.version()) +
                           tabs_.checkedButton()->text().toStdString();
        },
        [this](Rows& page, const std::string& key) {
          if (!key.empty())
            kScenarioPages.at(tabs_.checkedId()).add(form_, page);
        });
    shell.editor.reveal_asked.Subscribe(
        subscriptions_, [this](const std::string& path) { Reveal(path); });
  }

  Form& form() { return form_; }

 private:
  QWidget* MakeTop() {
    QLabel* locked = HintLabel();
    locked->setObjectName("locked");
    locked->setForegroundRole(QPalette::WindowText);
    auto* top = new Rows;
    top->Add(MakeTabs());
    top->Add(locked);
    form_.Watch(locked, [this, locked] {
      locked->setText(Sentence(form_.why_locked()));
      locked->setVisible(!form_.why_locked().empty());
    });
    return top;
  }

  QWidget* MakeTabs() {
    auto* bar = new QWidget;
    bar->setMinimumWidth(200);
    auto* column = new QVBoxLayout(bar);
    column->setContentsMargins(4, 4, 4, 4);
    column->setSpacing(1);
    QHBoxLayout* row = nullptr;
    for (size_t i = 0; i < kScenarioPages.size(); ++i) {
      if (i % kPagesPerRow == 0) {
        row = new QHBoxLayout;
        column->addLayout(row);
      }
      auto* tab = new QToolButton;
      tab->setText(kScenarioPages[i].title);
      tab->setStyleSheet("padding: 2px 0");
      tab->setCheckable(true);
      tab->setChecked(i == 0);
      tab->setFocusPolicy(Qt::StrongFocus);
      tab->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
      tabs_.addButton(tab, i);
      row->addWidget(tab);
    }
    auto* more = new QToolButton;
    more->setText("More…");
    more->setToolTip("Show the pages that this game may have no use for");
    more->setStyleSheet("padding: 2px 0");
    more->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    row->addWidget(more);
    connect(more, &QToolButton::clicked, this, [this] {
      all_pages_ = true;
      form_.Refresh();
    });
    form_.Watch(bar, [this, more] { more->setVisible(!ShowUsefulTabs()); });
    connect(&tabs_, &QButtonGroup::idClicked, this, [this] {
      form_.Refresh();
      scroll_->ensureVisible(0, 0);
    });
    return bar;
  }

  // Returns whether that is all of them.
  bool ShowUsefulTabs() {
    const bool standard = !form_.editor.game.info().standard_orders().empty();
    bool all = true;
    for (QAbstractButton* tab : tabs_.buttons()) {
      const ScenarioPage& page = kScenarioPages.at(tabs_.id(tab));
      const bool useful = all_pages_ || standard || page.for_any_game ||
                          tab->isChecked() || HoldsAny(form_, page.fields);
      tab->setVisible(useful);
      all = all && useful;
    }
    return all;
  }

  void Reveal(const std::string& path) {
    const QStringList words = Text(path).split('.');
    const auto* page =
        std::ranges::find_if(kScenarioPages, [&](const ScenarioPage& known) {
          return QString(known.fields).split(' ').contains(words[0]);
        });
    if (page == kScenarioPages.end()) return;
    std::string prefix;
    for (const QString& word : words) {
      form_.chosen[prefix] = word.toStdString();
      prefix += (prefix.empty() ? "" : ".") + word.toStdString();
      form_.open_folds.insert(prefix);
    }
    shell_.docks.Raise("scenario");
    tabs_.button(page - kScenarioPages.begin())->click();
    for (QStringList left = words; !left.empty(); left.pop_back()) {
      if (auto* part = findChild<QWidget*>(left.join('.')))
        return ScrollTo(*part);
    }
  }

  // Someone who is in a list here does not mean the objects on the map.
  bool event(QEvent* event) override {
    if (event->type() != QEvent::ShortcutOverride) return QWidget::event(event);
    const int key = static_cast<QKeyEvent*>(event)->key();
    event->setAccepted(key == Qt::Key_Delete || key == Qt::Key_Backspace ||
                       (key >= Qt::Key_Left && key <= Qt::Key_PageDown));
    return true;
  }

  Shell& shell_;
  Form& form_;
  QButtonGroup tabs_;
  bool all_pages_ = false;
  QScrollArea* scroll_;
  model::Subscriptions subscriptions_;
};

}  // namespace

void AddScenarioPanel(Shell& shell) {
  auto* panel = new ScenarioPanel(shell);
  shell.docks.Add("scenario", "Scenario", DockPlace::kRightTop, panel);
  panel->form().FollowDockOf(*panel);
}

}  // namespace retake::gui
