#include <algorithm>
#include <utility>

#include "common/json/writer.h"
#include "common/text.h"
#include "editor_client/gui/lists/list_panels.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/model/timeline/playhead.h"

namespace retake::gui {
namespace {

QString ActivityOf(const v1::Member& member) {
  std::string text = EnumName(member.role());
  if (member.client().empty()) text += " · command line";
  if (!member.interaction().empty()) {
    text += " · " + (member.doing().empty() ? "editing" : member.doing());
  } else if (!member.selection().empty()) {
    text += " · " + Counted(member.selection_size(), "object", "objects") +
            " selected";
  }
  return Text(text).left(200);
}

class PeoplePanel : public ListPanel {
 public:
  explicit PeoplePanel(Shell& shell) : editor_(shell.editor) {
    QVBoxLayout* column = ListColumn(*this);
    column->addWidget(lines_, 1);
    column->addWidget(ListBar({new QWidget, to_camera_, to_playhead_}));
    connect(lines_, &QListWidget::currentRowChanged, this, [this](int row) {
      chosen_ = row >= 0 ? keys_[row] : Key();
      ShowButtons();
    });
    editor_.session.changed.Subscribe(
        subscriptions_, [this](const model::Moment&) { ShowPeople(); });
  }

  void SetInSight(bool in_sight) override {
    in_sight_ = in_sight;
    ShowPeople();
  }

 private:
  // A user and a client.
  using Key = std::pair<std::string, std::string>;

  QString PlayheadOf(const v1::Member& member) const {
    if (!editor_.session.testing()) return {};
    // In whole seconds, which do not change with every frame.
    const QString time =
        Text(ClockTime(member.tick(), editor_.session.status().tick_ms()))
            .section('.', 0, 0);
    return member.detached() ? "private, " + time : time;
  }

  void ShowPeople() {
    if (!in_sight_) return;
    ShowButtons();
    const auto& members = editor_.session.status().members();
    std::vector<Key> keys;
    std::vector<Line> lines;
    for (const v1::Member& member : members) {
      const bool own = member.client() == editor_.client_id;
      keys.emplace_back(member.user(), member.client());
      lines.push_back({.text = Text(member.user()) + (own ? " (you)" : ""),
                       .detail = ActivityOf(member),
                       .aside = PlayheadOf(member),
                       .strong = own});
    }
    if (keys == keys_ &&
        std::ranges::equal(lines, lines_->lines(), [](auto& a, auto& b) {
          return a.detail == b.detail && a.aside == b.aside;
        })) {
      return;
    }
    for (int i = 0; i < members.size(); ++i) {
      lines[i].icon = MemberDot(members[i].colour());
    }
    // The choice stays with the person when others come and go.
    const Key chosen = chosen_;
    lines_->Show(std::move(lines));
    keys_ = std::move(keys);
    const auto kept = std::ranges::find(keys_, chosen);
    lines_->setCurrentRow(
        kept != keys_.end() ? static_cast<int>(kept - keys_.begin()) : -1);
  }

  // Null unless it is someone else who is still here.
  const v1::Member* Chosen() const {
    for (const v1::Member& member : editor_.session.status().members()) {
      if (Key(member.user(), member.client()) == chosen_ &&
          member.client() != editor_.client_id) {
        return &member;
      }
    }
    return nullptr;
  }

  void ShowButtons() {
    const v1::Member* member = Chosen();
    to_camera_->setEnabled(member != nullptr && member->has_camera());
    to_playhead_->setEnabled(
        member != nullptr &&
        editor_.session.Allows(v1::ACTION_SEEK_PRIVATELY) &&
        (member->detached() || editor_.session.status().detached()));
  }

  model::Editor& editor_;
  bool in_sight_ = false;
  // One for each line.
  std::vector<Key> keys_;
  Key chosen_;
  LineList* lines_ = new LineList("people-lines");
  QToolButton* to_camera_ = ListButton("Go to their camera", [this] {
    if (const v1::Member* them = Chosen())
      editor_.camera.Follow(them->camera());
  });
  // It moves nobody else's.
  QToolButton* to_playhead_ = ListButton("Go to their playhead", [this] {
    if (const v1::Member* them = Chosen()) {
      model::SeekPrivately(editor_, them->detached()
                                        ? std::optional(them->tick())
                                        : std::nullopt);
    }
  });
  model::Subscriptions subscriptions_;
};

}  // namespace

ListPanel* MakePeoplePanel(Shell& shell) { return new PeoplePanel(shell); }

}  // namespace retake::gui
