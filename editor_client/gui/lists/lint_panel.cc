#include <utility>

#include "absl/hash/hash.h"
#include "common/text.h"
#include "editor_client/gui/lists/list_panels.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/model/timeline/refresher.h"

namespace retake::gui {
namespace {

size_t RevisionStamp(const v1::SessionStatus& status) {
  return absl::HashOf(status.epoch(), status.revision());
}

class LintPanel : public ListPanel {
 public:
  explicit LintPanel(Shell& shell)
      : editor_(shell.editor),
        findings_(editor_, RevisionStamp, &client::Client::Lint) {
    ListColumn(*this)->addWidget(lines_);
    lines_->SetEmptyText("Looking for mistakes…");
    findings_.changed.Subscribe(subscriptions_, [this] { ShowFindings(); });
  }

  void SetInSight(bool in_sight) override { findings_.SetWanted(in_sight); }

 private:
  void ShowFindings() {
    constexpr int kMostShown = 500;
    const auto& findings = findings_.get().findings();
    const QIcon icon = LineIcon("<path d='M12 4l9 16H3zM12 10v4M12 17v.1'/>",
                                ink::kAcceptable);
    std::vector<Line> lines;
    for (int i = 0; i < std::min(findings.size(), kMostShown); ++i) {
      const v1::Finding& finding = findings[i];
      lines.push_back({.text = Sentence(finding.text()),
                       .detail = Text(finding.path()),
                       .icon = icon,
                       .go = [this, finding] { Visit(finding); }});
    }
    if (findings.size() > kMostShown) {
      lines.push_back(
          {.text = Text("and " + Counted(findings.size() - kMostShown,
                                         "more finding", "more findings")),
           .colour = ink::kQuiet});
    }
    lines_->SetEmptyText(findings_.trouble().ok()
                             ? "No likely mistakes in the scenario."
                             : Sentence(MessageOf(findings_.trouble())));
    lines_->Show(std::move(lines));
  }

  void Visit(const v1::Finding& finding) {
    if (finding.has_at()) {
      editor_.camera.LookAt(finding.at().x(), finding.at().z());
    }
    editor_.reveal_asked.Emit(finding.path());
  }

  model::Editor& editor_;
  model::Fetched<v1::Findings> findings_;
  LineList* lines_ = new LineList("lint-lines");
  model::Subscriptions subscriptions_;
};

}  // namespace

ListPanel* MakeLintPanel(Shell& shell) { return new LintPanel(shell); }

}  // namespace retake::gui
