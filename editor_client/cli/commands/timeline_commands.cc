#include <string>

#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/commands/building_blocks.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/output/impact_view.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/pictures.h"
#include "editor_client/cli/output/progress.h"
#include "editor_client/cli/output/status_view.h"

namespace retake::cli {
namespace {

Result Resimulate(const Arguments& arguments, Context& context) {
  v1::ResimulateRequest request;
  request.set_manual(arguments.Has("--manual"));
  if (arguments.Has("--from")) {
    ASSIGN_OR_RETURN(const Tick from, context.Time(arguments.Text("--from")));
    request.set_from_tick(from);
  }
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  return ShowStatus(
      WithProgress("Re-simulating", [&](const client::OnProgress& progress) {
        return server.Resimulate(request, progress);
      }));
}

Result Impact(const Arguments& arguments, Context& context) {
  const bool all_takes = arguments.Has("--all-takes");
  const std::string path = arguments.Text("--picture");
  if (all_takes && arguments.Has("--picture"))
    return BadInput("--picture draws the current take; leave out --all-takes");
  RETURN_IF_ERROR(CheckEnding(path, ".png"));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(
      const v1::Progress last,
      ReportWithProgress("Checking", [&](const client::OnProgress& progress) {
        return server.GetImpact(all_takes, progress);
      }));
  if (all_takes) return ShowImpacts(last.impact(), last.status().tick_ms());
  ASSIGN_OR_RETURN(const v1::ImpactReport report, OnlyReport(last));
  ASSIGN_OR_RETURN(const v1::GameInfo game, server.DescribeGame());
  Output output = ShowImpact(report, last.status().tick_ms());
  if (report.has_first_difference()) {
    output.text += game.abilities().patches()
                       ? "\n`retake seek TIME` shows a moment as it was. Then "
                         "`retake resimulate` to take\n"
                         "the new course, `retake accept` to keep the old one, "
                         "or `retake undo`.\n"
                       : "\nThe take now shows the new course. `retake undo` "
                         "brings the old one back.\n";
  }
  if (!arguments.Has("--picture")) return output;

  ASSIGN_OR_RETURN(const v1::Snapshot snapshot, server.GetSnapshot());
  const PictureOptions options = TrailPicture(report, snapshot.scene());
  RETURN_IF_ERROR(WritePicture(snapshot.scene(), options, path));
  output.text +=
      options.crop.has_value()
          ? fmt::format(
                "Drew the trails in {}: old in dashed white, new in orange.\n",
                Printable(path))
          : fmt::format("Drew the map in {}; no trail changed.\n",
                        Printable(path));
  return output;
}

Result Audit(const Arguments& /*arguments*/, Context& context) {
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(
      const v1::Progress last,
      ReportWithProgress("Auditing", [&](const client::OnProgress& progress) {
        return server.Audit(progress);
      }));
  const v1::AuditReport& report = last.audit();
  std::string text;
  for (const v1::AuditReport::Fault& fault : report.faults()) {
    text += fmt::format("Take {} at {}: {}\n", Quoted(fault.take()),
                        ClockTime(fault.tick(), last.status().tick_ms()),
                        Printable(fault.text()));
  }
  text += fmt::format(
      "Checked {} and {} against a replay from the start: {}.\n",
      Counted(report.ticks_checked(), "valid state", "valid states"),
      Counted(report.checkpoints_checked(), "checkpoint", "checkpoints"),
      report.faults().empty()
          ? "all agree"
          : Counted(report.faults_size(), "fault", "faults") + " repaired");
  return Output{text, JsonOf(report), !report.faults().empty()};
}

Result Storage(const Arguments& /*arguments*/, Context& context) {
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::StorageReport kept, server.Prune());
  return Output{
      fmt::format(
          "Pruned what nothing can show. The session keeps:\n"
          "  {} of the scenario\n  {} of states, in {}\n  {}, of {:.1f} MB\n",
          Counted(kept.revisions(), "revision", "revisions"),
          Counted(kept.chains(), "chain", "chains"),
          Counted(kept.segments(), "segment", "segments"),
          Counted(kept.checkpoints(), "checkpoint", "checkpoints"),
          static_cast<double>(kept.checkpoint_bytes()) / 1e6),
      JsonOf(kept)};
}

}  // namespace

Topic TimelineCommands() {
  return {"The timeline",
          {
              {"impact",
               "Say what the edits changed in the play-test",
               {Flag("--all-takes", "Check every take, and say which changed"),
                Optional(Path(Option("--picture", "FILE",
                                     "Draw the old and new trails (.png)")))},
               Impact},
              {"resimulate",
               "Replace doubtful states by simulating them again",
               {Optional(
                    Option("--from", "TIME",
                           "Accept the state at this time, and go on from it")),
                Flag("--manual", "Fork a new take there, to play by hand")},
               Resimulate},
              StatusCommand("accept", "Mark invalid states acceptable",
                            &client::Client::Accept),
              {"audit",
               "Prove the valid states again, and repair checkpoints",
               {},
               Audit},
              {"storage",
               "Prune what nothing can show, and say what is kept",
               {},
               Storage},
          }};
}

}  // namespace retake::cli
