#include "sim_server/session/joining.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "common/text.h"
#include "sim_server/game/advance.h"
#include "sim_server/session/change_log.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/saving.h"
#include "sim_server/session/transitions.h"
#include "sim_server/session/transport.h"
#include "sim_server/timeline/course.h"

namespace retake {
namespace {

bool Belongs(const v1::OpenRequest& request, const Opening& opening,
             const Workspace& space) {
  return request.joining() == v1::OpenRequest::JOINING_ALWAYS ||
         opening.revision->unlogged_statics().uuid() ==
             space.document.head()->unlogged_statics().uuid();
}

// The number of a revision that equals `scenario`, among those that a player is
// likely to have had. The ranges can then name the edits since, and their
// authors.
absl::StatusOr<uint64_t> RevisionNumberOf(const Revision& scenario,
                                          Workspace& space) {
  Document& document = space.document;
  std::vector<uint64_t> likely = {document.number()};
  if (space.record.saved_digest() == scenario.digest()) {
    ASSIGN_OR_RETURN(const v1::StoredScenario saved, LastSaved(space));
    likely.push_back(saved.number());
  }
  for (const auto& [id, segment] : space.timeline.segments().all()) {
    if (segment.revision_digest == scenario.digest())
      likely.push_back(segment.basis.revision);
  }
  likely.push_back(document.oldest());
  for (const uint64_t number : likely) {
    if (number < document.oldest()) continue;
    ASSIGN_OR_RETURN(const RevisionPtr revision, document.At(number));
    if (revision->digest() == scenario.digest()) return number;
  }
  return kForeignRevision;
}

// Players' takes all have much the same names, but their files do not.
std::string NameAfterFile(const std::string& file, const TakeTable& takes) {
  const std::string stem = std::filesystem::path(file).stem();
  std::string name = stem;
  for (int number = 2; takes.Named(name).ok(); ++number) {
    name = fmt::format("{}-{}", stem, number);
  }
  return name;
}

// The first tick for which the file has another hash.
absl::StatusOr<std::optional<Tick>> FirstMismatch(Course& run,
                                                  const Replay& replay) {
  ASSIGN_OR_RETURN(const std::vector<uint64_t> hashes, run.Hashes());
  for (Tick tick = 0; tick < hashes.size(); ++tick) {
    bool same = hashes[tick] == replay.hashes[tick];
    if (IntervenesAt(replay.inputs, tick)) {
      const absl::StatusOr<Shown> shown = run.Show(tick, replay.inputs);
      same = shown.ok() && shown->hash == replay.hashes[tick];
    }
    if (!same) return tick;
  }
  return std::nullopt;
}

absl::Status Join(Workspace& space, const v1::OpenRequest& request,
                  const Opening& opening, const Course& run,
                  std::optional<Tick> first_mismatch) {
  RETURN_IF_ERROR(CheckAllowed(v1::ACTION_SWITCH_TAKE, space));
  if (!Belongs(request, opening, space)) {
    return Conflict("another scenario was opened meanwhile");
  }
  if (&run.game() != &space.game)
    return Conflict("the game was reloaded meanwhile");
  const Tick reached = run.reached().value_or(0);
  const Replay& replay = *opening.replay;
  ASSIGN_OR_RETURN(const uint64_t revision,
                   RevisionNumberOf(*opening.revision, space));
  TakeTable& takes = space.timeline.takes();
  const Take& take =
      AddTakeOf(replay, NameAfterFile(request.file_name(), takes), takes);
  run.HandOver(take, revision, space.timeline, space.journal);
  LogChange(space, fmt::format("add {} as the take {}", opening.source,
                               Quoted(take.record.name())));

  if (!IsTest(space.mode()))
    RETURN_IF_ERROR(EnterTest(space, v1::MODE_PAUSED, &take));
  SwitchMode(space, v1::MODE_PAUSED);
  RETURN_IF_ERROR(
      ShowTake(space, take, replay.header.saved_game() ? reached : 0));
  space.record.clear_notice();
  WarnOfReplay(space, replay, first_mismatch);
  if (!run.failure().ok()) {
    AddNotice(space, MessageOf(At("stopped at " + space.When(reached),
                                  run.failure())));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<bool> JoinIfDue(Session& session, const v1::OpenRequest& request,
                               const Opening& opening,
                               const ProgressSink& progress) {
  const bool always = request.joining() == v1::OpenRequest::JOINING_ALWAYS;
  if (always && !opening.replay) {
    return BadInput("only a replay can be added as a take, and {} is none",
                    opening.source);
  }
  if (!opening.replay || request.joining() == v1::OpenRequest::JOINING_NEVER ||
      (request.force() && !always)) {
    return false;
  }
  const v1::Caller& caller = request.caller();
  bool loaded = false;
  bool joined_before = false;
  std::optional<Course> run;
  const absl::Status looked =
      session.Do(caller, [&](Workspace& space) -> absl::Status {
        loaded = true;
        if (const v1::StoredReply* known = space.replies.Find(caller)) {
          joined_before = !known->added().empty();
        } else if (Belongs(request, opening, space)) {
          RETURN_IF_ERROR(CheckAllowed(v1::ACTION_SWITCH_TAKE, space));
          run.emplace(space.shared_game, opening.revision, space.journal,
                      space.checkpoints);
        }
        return absl::OkStatus();
      });
  // An empty session starts from the replay, and a damaged one may be replaced.
  if (absl::IsNotFound(looked) || (!loaded && !always)) return false;
  RETURN_IF_ERROR(looked);
  if (!run) return joined_before;

  const Replay& replay = *opening.replay;
  RETURN_IF_ERROR(run->Lengthen(replay.end_tick(), replay.inputs,
                                PulseTo(session, progress)));
  ASSIGN_OR_RETURN(const auto first_mismatch, FirstMismatch(*run, replay));
  v1::StoredReply reply;
  bool handed_over = false;
  const auto join = [&](Workspace& space) -> absl::Status {
    RETURN_IF_ERROR(Join(space, request, opening, *run, first_mismatch));
    reply.add_added(space.record.take());
    handed_over = true;
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(session.Change(caller, join, &reply).status());
  if (handed_over) run->KeepCheckpoints();
  return true;
}

}  // namespace retake
