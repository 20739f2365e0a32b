#include "editor_client/gui/modes/banners.h"

#include <QBoxLayout>
#include <QEvent>
#include <algorithm>
#include <functional>

#include "common/error_detail.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"

namespace retake::gui {

class Banner : public QFrame {
 public:
  Banner(const char* name, QBoxLayout& column, std::function<void()> on_close)
      : text_(PlainLabel()) {
    text_->setObjectName(name);
    text_->setWordWrap(true);
    auto* close = new QToolButton;
    close->setIcon(LineIcon("<path d='M7 7l10 10M17 7L7 17'/>"));
    close->setToolTip("Dismiss");
    close->setFocusPolicy(Qt::NoFocus);
    connect(close, &QToolButton::clicked, this,
            [this, on_close = std::move(on_close)] {
              hide();
              on_close();
            });
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 5, 4, 5);
    row->addWidget(text_, 1);
    row->addWidget(close, 0, Qt::AlignTop);
    column.addWidget(this);
    hide();
  }

  // An empty text hides it.
  void Say(const QString& text, QRgb colour) {
    // The end stays too, since a crashed game's last words say the most.
    constexpr int kHead = 200;
    constexpr int kTail = 120;
    const bool cut = text.size() > kHead + kTail + 40;
    text_->setText(cut ? text.left(kHead) + "…\n(hover for the rest)\n…" +
                             text.right(kTail)
                       : text);
    setToolTip(cut ? AsToolTip(text) : "");
    setStyleSheet(QString(".QFrame { background: %1; border: 1px solid %2; "
                          "border-left-width: 4px; border-radius: 4px; }")
                      .arg(QColor(ink::kWindow).name(), QColor(colour).name()));
    setVisible(!text.isEmpty());
  }

 private:
  QLabel* text_;
};

Banners::Banners(Shell& shell, QWidget& stage, QWidget& middle)
    : QWidget(&stage), editor_(shell.editor), middle_(middle) {
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  const auto place = [this] { Place(); };
  outage_ = new Banner("outage", *column, place);
  failure_ = new Banner("failure", *column, place);
  notice_ = new Banner("notice", *column, place);
  remark_ = new Banner("remark", *column, place);
  fading_.setSingleShot(true);
  connect(&fading_, &QTimer::timeout, this, [this] { Remark({}, 0); });
  stage.installEventFilter(this);
  middle.installEventFilter(this);

  editor_.session.changed.Subscribe(
      subscriptions_, [this](const model::Moment& old) { ShowSession(old); });
  editor_.remarked.Subscribe(subscriptions_, [this](const std::string& text) {
    Remark(Sentence(text), ink::kAccent);
  });
  editor_.remote.failed.Subscribe(
      subscriptions_, [this](const absl::Status& error) {
        // The session's own status tells of these, or they are only stale.
        const v1::ErrorDetail detail = DetailOf(error);
        if (detail.has_transition() || detail.has_current_epoch()) return;
        Remark(Sentence(MessageOf(error)), ink::kInvalid);
      });
  Place();
}

bool Banners::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::Resize || event->type() == QEvent::Move ||
      event->type() == QEvent::Show || event->type() == QEvent::Hide) {
    Place();
  }
  return false;
}

void Banners::ShowSession(const model::Moment& before) {
  const model::Moment& now = editor_.session.moment();
  const v1::Transition& failure = now.status.failure();
  const bool relinked = now.link != before.link;
  const bool failed = failure.cause() != before.status.failure().cause() ||
                      before.status.has_transition();
  const bool noticed = now.status.notice() != before.status.notice();
  if (relinked) {
    outage_->Say(now.link == model::Link::kLost
                     ? "The server is away. Reconnecting… All that it has "
                       "acknowledged is safe."
                     : "",
                 ink::kInvalid);
  }
  if (failed) {
    failure_->Say(
        now.status.has_failure() && failure.to() != v1::MODE_DESIGN
            ? Sentence(fmt::format("the test could not start while {}: {}",
                                   failure.doing(), failure.cause()))
            : "",
        ink::kInvalid);
  }
  if (noticed) notice_->Say(Sentence(now.status.notice()), ink::kAcceptable);
  if (relinked || failed || noticed) Place();
}

void Banners::Remark(const QString& text, QRgb colour) {
  remark_->Say(text, colour);
  // Long enough to read it twice.
  const int milliseconds = 4000 + 60 * static_cast<int>(text.size());
  if (!text.isEmpty()) fading_.start(std::min(milliseconds, 25'000));
  Place();
}

void Banners::Place() {
  const QRect room =
      middle_.isVisible()
          ? QRect(middle_.mapTo(parentWidget(), QPoint()), middle_.size())
          : parentWidget()->rect();
  const int wide = std::clamp(room.width() - 24, 240, 620);
  layout()->invalidate();
  setGeometry(room.center().x() - wide / 2, room.top() + 44, wide,
              std::max(0, layout()->heightForWidth(wide)));
  setVisible(
      std::ranges::any_of(std::array{outage_, failure_, notice_, remark_},
                          [](Banner* one) { return !one->isHidden(); }));
  raise();
}

}  // namespace retake::gui
