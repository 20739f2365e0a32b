#include "editor_client/model/timeline/impact.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <memory>
#include <utility>

#include "absl/hash/hash.h"
#include "common/text.h"
#include "common/units.h"
#include "editor_client/model/transport.h"

namespace retake::model {
namespace {

constexpr const char* kImpactLayer = "impact";

size_t FinishedCheckStamp(const v1::SessionStatus& status) {
  const v1::CheckStatus& check = status.check();
  if (!check.finished()) return 0;
  return absl::HashOf(ChangeStamp(status), check.total(),
                      check.first_difference(), check.changes());
}

void DrawTrail(const v1::Trail& trail, bool old, Marks& marks) {
  if (trail.points().empty()) return;
  const uint32_t colour =
      old ? Impact::kOldTrailColour : Impact::kNewTrailColour;
  Marks::Line line = {
      .points = {}, .colour = colour, .dashed = old, .arrow = true};
  for (const v1::Trail::Point& point : trail.points()) {
    const glm::vec3 place(point.x(), 0, point.z());
    if (line.points.empty() || line.points.back() != place) {
      line.points.push_back(place);
    }
  }
  if (line.points.size() > 1) return marks.lines.push_back(std::move(line));
  const glm::vec3 only = line.points.front();
  marks.rings.push_back({{only.x, only.z}, 1, colour, 2, old});
}

// Near enough to tell the trails apart, with most of them in the picture.
void CloseInOn(const Marks& trails, Camera& camera) {
  Camera::Pose pose = camera.pose();
  float reach = 30;
  for (const Marks::Line& line : trails.lines) {
    for (const glm::vec3& point : line.points) {
      reach = std::max(reach,
                       glm::distance(point, {pose.target.x, 0, pose.target.z}));
    }
  }
  pose.distance = std::min(pose.distance, 2.5F * reach);
  camera.SetPose(pose);
}

std::string ReloadSummary(const v1::Progress& reply) {
  std::vector<std::string> changed;
  for (const v1::ImpactReport& report : reply.impact().takes()) {
    if (!report.has_first_difference()) continue;
    changed.push_back(fmt::format(
        "{} from {}", Quoted(report.take()),
        ClockTime(report.first_difference(), reply.status().tick_ms())));
  }
  if (reply.impact().takes().empty()) return "the game is reloaded";
  if (changed.empty())
    return "the game is reloaded, and every take plays as before";
  return fmt::format("the game is reloaded, and {} differently: {}",
                     Counted(changed.size(), "take plays", "takes play"),
                     fmt::join(changed, ", "));
}

}  // namespace

Impact::Impact(Editor& editor)
    : editor_(editor),
      refresher_(editor, FinishedCheckStamp, [this] { Fetch(); }) {
  editor.session.changed.Subscribe(subscriptions_, [this](const Moment& old) {
    const v1::SessionStatus& now = editor_.session.status();
    // A reload's own frame may come after its reply.
    if (now.epoch() != old.status.epoch() && comparison_ &&
        comparison_->reload_epoch != now.epoch()) {
      CloseComparison();
    }
    if (!now.check().finished() || now.take() != old.status.take()) Keep({});
  });
}

const v1::ImpactReport* Impact::report() const {
  if (comparison_) return &comparison_->report;
  return checked_ ? &*checked_ : nullptr;
}

void Impact::RunCheck() {
  CloseComparison();
  editor_.remote.Work("checking", [](const client::Client& server,
                                     const client::OnProgress& progress) {
    return server.GetImpact(/*all_takes=*/false, progress).status();
  });
}

void Impact::Compare(const std::string& before, const std::string& after) {
  const auto made = std::make_shared<Comparison>(Comparison{before, after, {}});
  editor_.remote.Work(
      "comparing takes",
      [made](const client::Client& server,
             const client::OnProgress& progress) -> absl::Status {
        ASSIGN_OR_RETURN(
            const v1::Progress last,
            server.CompareTakes(made->before, made->after, progress));
        for (const auto& only : last.impact().takes()) made->report = only;
        return absl::OkStatus();
      },
      [this, made](const absl::Status& status) {
        if (absl::IsCancelled(status)) return;
        if (!status.ok()) return editor_.remote.failed.Emit(status);
        comparison_ = *made;
        Announce();
        arrived.Emit();
      });
}

void Impact::ReloadGame() {
  const auto reply = std::make_shared<v1::Progress>();
  editor_.interrupted.Emit();
  editor_.remote.Work(
      "reloading the game",
      [reply](const client::Client& server,
              const client::OnProgress& progress) -> absl::Status {
        ASSIGN_OR_RETURN(*reply, server.ReloadGame(progress));
        return absl::OkStatus();
      },
      [this, reply](const absl::Status& status) {
        editor_.game.Fetch();
        if (status.ok()) return ShowReload(*reply);
        if (!absl::IsCancelled(status)) editor_.remote.failed.Emit(status);
      });
}

// The panel gets one take that has changed: the current one, if it has.
void Impact::ShowReload(const v1::Progress& reply) {
  editor_.remarked.Emit(ReloadSummary(reply));
  comparison_.reset();
  for (const v1::ImpactReport& report : reply.impact().takes()) {
    if (report.has_first_difference() &&
        (!comparison_ || report.take() == reply.status().take())) {
      comparison_ = {report.take(), report.take(), report,
                     reply.status().epoch()};
    }
  }
  Announce();
  if (comparison_) arrived.Emit();
}

void Impact::CloseComparison() {
  if (std::exchange(comparison_, std::nullopt)) Announce();
}

void Impact::Visit(const v1::Consequence& line) {
  const std::string& take = editor_.session.status().take();
  const bool in_view =
      !comparison_ || take == comparison_->before || take == comparison_->after;
  if (in_view && editor_.session.Allows(v1::ACTION_SEEK_PRIVATELY)) {
    Seek(editor_, line.tick());
  }
  Marks marks;
  for (const v1::Trail& old : line.old_trails()) DrawTrail(old, true, marks);
  for (const v1::Trail& now : line.new_trails()) DrawTrail(now, false, marks);
  if (line.has_at()) {
    editor_.camera.LookAt(line.at().x(), line.at().z());
    CloseInOn(marks, editor_.camera);
    marks.rings.push_back({{line.at().x(), line.at().z()}, 4, kNewTrailColour});
  }
  editor_.marks.Set(kImpactLayer, std::move(marks));
}

void Impact::HideTrails() { editor_.marks.Clear(kImpactLayer); }

void Impact::Fetch() {
  const size_t stamp = FinishedCheckStamp(editor_.session.status());
  if (stamp == 0) return refresher_.Finished();
  editor_.remote.Ask(
      "",
      [](const client::Client& server) {
        // If an edit has just outdated the report, other questions must not
        // wait for a whole check.
        return server.GetImpact(
            /*all_takes=*/false, [](const v1::Progress&) { return false; });
      },
      [this, stamp](const absl::StatusOr<v1::Progress>& last) {
        if (last.ok() && last->impact().takes_size() == 1 &&
            stamp == FinishedCheckStamp(editor_.session.status())) {
          Keep(last->impact().takes(0));
        }
        refresher_.Finished();
      });
}

void Impact::Keep(std::optional<v1::ImpactReport> report) {
  if (report.has_value() == checked_.has_value() &&
      (!report ||
       report->SerializeAsString() == checked_->SerializeAsString())) {
    return;
  }
  checked_ = std::move(report);
  bool news = false;
  if (checked_ && checked_->has_first_difference()) {
    const v1::SessionStatus& status = editor_.session.status();
    const size_t cause = absl::HashOf(status.take(), status.revision(),
                                      checked_->first_difference());
    news = std::exchange(announced_, cause) != cause;
  }
  if (news) comparison_.reset();
  if (!comparison_) Announce();
  if (news && editor_.session.testing()) arrived.Emit();
}

void Impact::Announce() {
  HideTrails();
  changed.Emit();
}

}  // namespace retake::model
