#include "editor_client/gui/timeline/impact_panel.h"

#include <QBoxLayout>
#include <map>
#include <utility>

#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"
#include "editor_client/model/timeline/take_actions.h"

namespace retake::gui {
namespace {

QIcon ConsequenceIcon(const std::string& kind) {
  struct Look {
    const char* shapes;
    QRgb colour;
  };
  static const std::map<std::string, Look> kLooks = {
      {"error", {"<path d='M12 4l9 16H3zM12 10v4M12 17v.1'/>", ink::kInvalid}},
      {"winner",
       {"<path d='M4 7l4 5 4-7 4 7 4-5-2 12H6z'/>", ink::kAcceptable}},
      {"death",
       {"<path d='M8 20v-3a7.5 7.5 0 1 1 8 0v3zM9.5 11v1M14.5 11v1M12 "
        "18v2'/>",
        ink::kText}},
      {"objective",
       {"<circle cx='12' cy='12' r='8'/><circle cx='12' cy='12' r='3'/>",
        ink::kAccent}},
      {"trigger", {"<path d='M13 3L5 14h6l-1 7 9-11h-6z'/>", ink::kAccent}},
      {"order_skipped",
       {"<circle cx='12' cy='12' r='8'/><path d='M6.5 6.5l11 11'/>",
        ink::kAcceptable}},
      {"research",
       {"<path d='M9 4h6M10 4v6l-5 10h14l-5-10V4M8 15h8'/>", ink::kText}},
      {"army", {"<path d='M12 3l7 3v6q0 6-7 9-7-3-7-9V6z'/>", ink::kText}},
      {"resources",
       {"<path d='M4 8l8-4 8 4v8l-8 4-8-4zM4 8l8 4 8-4M12 12v8'/>",
        ink::kText}},
      {"path",
       {"<path d='M4 19h8a3.5 3.5 0 0 0 0-7 3 3 0 0 1 0-6h8M17 3l3 3-3 3'/>",
        ink::kText}}};
  const auto found = kLooks.find(kind);
  if (found != kLooks.end()) {
    return LineIcon(found->second.shapes, found->second.colour);
  }
  return LineIcon("<path d='M5 9h14M5 15h14M15 4L9 20'/>", ink::kQuiet);
}

// Up to the second, as in the report's sentences.
QString ConsequenceStamp(Tick tick, uint32_t tick_ms) {
  return Text(ClockTime((uint64_t{tick} * tick_ms + 999) / 1000, 1000));
}

QString WhyNoReport(const v1::SessionStatus& status) {
  if (status.take().empty()) {
    return "Play a test, then edit the map. What your edit changes in that "
           "test is listed here.";
  }
  if (status.has_check()) return "Playing the recording on today's scenario…";
  return model::FirstRangeAsBadAs(status, v1::TICK_STATUS_ACCEPTABLE) != nullptr
             ? "Some states are not proven. The check will say what differs."
             : "The whole take is valid. After an edit, what it changes is "
               "listed here.";
}

}  // namespace

ImpactPanel::ImpactPanel(Shell& shell, std::shared_ptr<model::Impact> impact)
    : editor_(shell.editor),
      impact_(std::move(impact)),
      verdict_(PlainLabel()),
      progress_(new QProgressBar),
      lines_(new LineList("impact-lines")),
      legend_(MakeLegend()) {
  shell.actions.Add({.id = "timeline.check",
                     .text = "Run the check",
                     .menu = "Timeline/repair",
                     .needs = v1::ACTION_ORGANISE,
                     .why_not =
                         [&editor = shell.editor] {
                           if (editor.remote.job())
                             return "other work is under way";
                           return editor.session.status().take().empty()
                                      ? "there is no take yet"
                                      : "";
                         },
                     .run =
                         [this, &shell] {
                           shell.docks.Raise("impact");
                           impact_->RunCheck();
                         }});
  shell.actions.Add({.id = "game.reload",
                     .text = "Reload game",
                     .menu = "Test/game",
                     .keys = {Qt::CTRL | Qt::SHIFT | Qt::Key_G},
                     .why_not =
                         [&editor = shell.editor] {
                           if (editor.remote.job())
                             return "other work is under way";
                           return editor.session.status().role() ==
                                          v1::ROLE_VIEWER
                                      ? "a viewer cannot reload the game"
                                      : "";
                         },
                     .run = [this] { impact_->ReloadGame(); }});
  check_ = shell.actions.Button("timeline.check", Qt::ToolButtonTextOnly);
  close_ = ListButton("Close", [this] { impact_->CloseComparison(); });
  verdict_->setObjectName("impact-verdict");
  verdict_->setWordWrap(true);
  verdict_->setMinimumWidth(1);
  progress_->setTextVisible(false);
  QVBoxLayout* column = ListColumn(*this);
  column->addWidget(ListBar({verdict_, check_, close_}));
  column->addWidget(progress_);
  column->addWidget(lines_, 1);
  column->addWidget(legend_);
  impact_->changed.Subscribe(subscriptions_, [this] { ShowReport(); });
  impact_->arrived.Subscribe(subscriptions_,
                             [&shell] { shell.docks.Raise("impact"); });
  editor_.session.changed.Subscribe(
      subscriptions_, [this](const model::Moment&) { ShowProgress(); });
  ShowReport();
}

QWidget* ImpactPanel::MakeLegend() {
  auto* key =
      new QLabel(QString("<b style='color:%1'>- - -</b> before &nbsp; "
                         "<b style='color:%2'>——</b> now")
                     .arg(QColor(model::Impact::kOldTrailColour).name(),
                          QColor(model::Impact::kNewTrailColour).name()));
  QWidget* legend = ListBar({key, ListButton("Hide the trails", [this] {
                               impact_->HideTrails();
                               legend_->hide();
                             })});
  legend->setObjectName("impact-legend");
  return legend;
}

QString ImpactPanel::Time(Tick tick) const {
  return Text(ClockTime(tick, editor_.session.status().tick_ms()));
}

QString ImpactPanel::Verdict(const v1::ImpactReport& report) const {
  const QString first = Time(report.first_difference());
  if (const auto& pair = impact_->comparison()) {
    if (pair->reload_epoch) {
      return QString("Since the reload, %1 plays differently from %2")
          .arg(Text(pair->before).left(32), first);
    }
    const QString takes =
        QString("%1 (before) and %2 (now) ")
            .arg(Text(pair->before).left(32), Text(pair->after).left(32));
    return takes + (report.has_first_difference() ? "part at " + first
                                                  : "are the same");
  }
  return report.has_first_difference() ? "Plays differently from " + first
                                       : "No change";
}

void ImpactPanel::ShowReport() {
  const v1::ImpactReport* report = impact_->report();
  legend_->hide();
  close_->setVisible(impact_->comparison().has_value());
  check_->setVisible(!impact_->comparison());
  lines_->setCurrentRow(-1);
  std::vector<Line> lines;
  const auto add = [&](const v1::Consequence& change, const QString& stamp,
                       const QString& detail) {
    lines.push_back({.text = Sentence(change.text()),
                     .detail = detail,
                     .aside = stamp,
                     .icon = ConsequenceIcon(change.kind()),
                     .go = [this, change] {
                       impact_->Visit(change);
                       legend_->setVisible(!change.old_trails().empty() ||
                                           !change.new_trails().empty());
                     }});
  };
  if (report != nullptr && report->has_first_difference()) {
    for (const v1::Consequence& change : report->changes()) {
      add(change,
          ConsequenceStamp(change.tick(), editor_.session.status().tick_ms()),
          {});
    }
    v1::Consequence first;
    first.set_tick(report->first_difference());
    first.set_text(report->changes().empty()
                       ? "the states differ, but nobody's fate, path or "
                         "standing does"
                       : "the first difference");
    add(first, Time(first.tick()),
        Text(fmt::to_string(fmt::join(report->first_fields(), "\n"))));
  }
  if (report != nullptr) {
    verdict_->setText(Verdict(*report));
    lines_->SetEmptyText("Nothing differs up to " + Time(report->end_tick()) +
                         ".");
  }
  lines_->Show(std::move(lines));
  ShowProgress();
}

void ImpactPanel::ShowProgress() {
  const v1::SessionStatus& status = editor_.session.status();
  const bool running = status.has_check() && !status.check().finished();
  progress_->setVisible(running);
  if (running) {
    progress_->setMaximum(static_cast<int>(status.check().total()));
    progress_->setValue(static_cast<int>(status.check().done()));
  }
  if (impact_->report() != nullptr) return;
  verdict_->setText(status.has_check() ? "Checking…" : "No report");
  lines_->SetEmptyText(WhyNoReport(status));
}

}  // namespace retake::gui
