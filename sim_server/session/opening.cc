#include "sim_server/session/opening.h"

#include <algorithm>
#include <utility>

#include "common/blank_scenario.h"
#include "common/error_detail.h"
#include "common/limits.h"
#include "common/scenario_file.h"
#include "common/text.h"
#include "sim_server/game/validation.h"
#include "sim_server/session/change_log.h"
#include "sim_server/session/saving.h"
#include "sim_server/session/take_editing.h"
#include "sim_server/session/take_notes.h"

namespace retake {
namespace {

absl::StatusOr<Opening> OpeningOf(absl::StatusOr<v1::Scenario> scenario,
                                  const Game& game) {
  RETURN_IF_ERROR(scenario.status());
  ASSIGN_OR_RETURN(RevisionPtr revision, Admit(*std::move(scenario), game));
  return Opening{std::move(revision), std::nullopt};
}

absl::StatusOr<Opening> OpeningOfReplay(std::string_view bytes,
                                        const Game& game) {
  ASSIGN_OR_RETURN(Replay replay, ParseReplay(bytes));
  const v1::Rules& rules = game.info().rules();
  if (!IsWorkOf(replay.header.rules().game(), rules.game())) {
    return BadInput("the replay is of the game {}, but this server runs {}",
                    Quoted(replay.header.rules().game()), Quoted(rules.game()));
  }
  if (replay.end_tick() > kMaxTakeMilliseconds / rules.tick_ms()) {
    return BadInput("the replay is longer than the limit of 24 hours a take");
  }
  RETURN_IF_ERROR(CheckNotesOf(replay.header));
  for (const v1::Input& input : replay.inputs) {
    RETURN_IF_ERROR(ValidateRecorded(input));
  }
  ASSIGN_OR_RETURN(
      Opening opening,
      OpeningOf(std::move(*replay.header.mutable_scenario()), game));
  opening.replay = std::move(replay);
  return opening;
}

absl::StatusOr<Opening> OpeningOfFile(const v1::OpenRequest& request,
                                      const Game& game) {
  const bool replay = LooksLikeReplay(request.content()) ||
                      request.file_name().ends_with(".retake");
  absl::StatusOr<Opening> opening =
      replay ? OpeningOfReplay(request.content(), game)
             : OpeningOf(ParseScenario(request.content()), game);
  if (opening.ok()) return opening;
  return BadInput("{}: {}", Printable(request.file_name()),
                  MessageOf(opening.status()));
}

absl::StatusOr<Opening> ReadSource(const v1::OpenRequest& request,
                                   const Game& game) {
  switch (request.source_case()) {
    case v1::OpenRequest::kBlank:
      return OpeningOf(
          BlankScenario(request.blank().tiles(), request.blank().players()),
          game);
    case v1::OpenRequest::kExample:
      return OpeningOf(game.Example(request.example()), game);
    case v1::OpenRequest::kFileName:
      return OpeningOfFile(request, game);
    case v1::OpenRequest::SOURCE_NOT_SET:
      break;
  }
  return BadInput("the request names no blank map, example or file");
}

// A rescue copy holds the edits that it replaces.
bool LosesEdits(const Workspace& space, const Opening* next) {
  return space.dirty() &&
         (next == nullptr ||
          next->revision->digest() != space.document.head()->digest());
}

absl::Status CheckOwnWork(const Workspace& space, const std::string& author) {
  if (author == space.caller.user() || RoleOf(space.caller) == v1::ROLE_ADMIN) {
    return absl::OkStatus();
  }
  return Forbidden(
      "that would discard unsaved work of {}, which only an admin may do; save "
      "or export it first",
      Quoted(author));
}

}  // namespace

absl::StatusOr<Opening> PrepareOpening(const v1::OpenRequest& request,
                                       const Game& game) {
  constexpr size_t kLongestSource = 256;
  ASSIGN_OR_RETURN(Opening opening, ReadSource(request, game));
  const std::string& name =
      request.has_example() ? request.example() : request.file_name();
  opening.source = request.has_blank()            ? "an empty map"
                   : name.size() > kLongestSource ? "a file"
                                                  : Quoted(name);
  return opening;
}

absl::Status CheckMayDiscard(const Workspace& space, const Take& take) {
  if (!take.unsaved()) return absl::OkStatus();
  for (const v1::Input& input : take.inputs.all()) {
    RETURN_IF_ERROR(CheckOwnWork(space, input.author()));
  }
  for (const v1::Marker& marker : take.record.markers()) {
    RETURN_IF_ERROR(CheckOwnWork(space, marker.author()));
  }
  return absl::OkStatus();
}

absl::Status CheckMayDiscard(const Workspace& space, const Opening& next) {
  if (RoleOf(space.caller) == v1::ROLE_ADMIN) return absl::OkStatus();
  for (const auto& [id, take] : space.timeline.takes().all()) {
    RETURN_IF_ERROR(CheckMayDiscard(space, take));
  }
  if (!LosesEdits(space, &next)) return absl::OkStatus();
  ASSIGN_OR_RETURN(const auto authors, AuthorsSinceSave(space));
  for (const std::string& author : authors) {
    RETURN_IF_ERROR(CheckOwnWork(space, author));
  }
  return absl::OkStatus();
}

absl::Status CheckAllSaved(const Workspace& space, const Opening* next) {
  std::vector<std::string> losses;
  if (LosesEdits(space, next)) {
    losses.emplace_back("changes to the scenario (`retake save`)");
  }
  for (const auto& [id, take] : space.timeline.takes().all()) {
    if (take.unsaved()) {
      losses.push_back(fmt::format("the take {} (`retake export`)",
                                   Quoted(take.record.name())));
    }
  }
  if (losses.empty()) return absl::OkStatus();
  return UnsavedWork(
      Refused("the session has unsaved work: {}; use --force to discard it",
              fmt::join(losses, ", ")));
}

const Take& AddTakeOf(const Replay& replay, std::string_view name,
                      TakeTable& takes) {
  const Take& take = takes.Create(CheckLabel("take", name).ok() ? name : "");
  takes.Record(take, replay.inputs);
  takes.Change(take, [&](v1::StoredTake& stored) {
    stored.set_end_tick(replay.end_tick());
    for (const v1::Marker& marker : replay.header.markers()) {
      if (marker.tick() <= replay.end_tick()) PutMarker(marker, stored);
    }
    stored.set_note(replay.header.note());
    *stored.mutable_expectations() = replay.header.expectations();
    stored.set_saved_digest(take.inputs_digest());
    stored.set_saved_markers_digest(take.NotesDigest(take.end()));
  });
  return take;
}

void WarnOfReplay(Workspace& space, const Replay& replay,
                  std::optional<Tick> differing) {
  if (replay.cut_short) {
    AddNotice(space,
              fmt::format("the replay was cut short; it opened as far as {}",
                          space.When(replay.end_tick())));
  }
  const uint32_t recorded = replay.header.rules().version();
  if (recorded != space.record.rules().version()) {
    AddNotice(
        space,
        fmt::format(
            "the replay was recorded under rules version {}; it was simulated "
            "afresh under version {}, and may play differently",
            recorded, space.record.rules().version()));
  } else if (differing) {
    AddNotice(space, fmt::format("the replay's own hashes differ from this "
                                 "simulation of it from {} on",
                                 space.When(*differing)));
  }
}

void AddNotice(Workspace& space, std::string_view text) {
  std::string& notice = *space.record.mutable_notice();
  if (notice.find(text) != std::string::npos) return;
  if (!notice.empty()) notice += "; ";
  notice += text;
}

void Start(Workspace& space, const Opening& opening, uint64_t revision) {
  space.document.Start(opening.revision, revision);
  v1::StoredSession& record = space.record;
  space.RecordGame();
  record.set_mode(v1::MODE_DESIGN);
  KeepAsSaved(space, *opening.revision, space.document.number());
  LogChange(space, "open " + opening.source);
  if (!opening.replay) return;

  const Replay& replay = *opening.replay;
  record.set_mode(v1::MODE_PAUSED);
  record.set_take(
      AddTakeOf(replay, replay.header.take(), space.timeline.takes()).id());
  WarnOfReplay(space, replay, std::nullopt);
}

absl::Status FinishOpening(Workspace& space, const Replay& replay) {
  RETURN_IF_ERROR(CheckHasTake(space));
  const Take& take = space.take();
  // Someone may have edited already, and then there is nothing to compare.
  if (space.document.number() != space.document.oldest() ||
      take.end() != replay.end_tick() ||
      take.inputs_digest() != take.record.saved_digest()) {
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const auto hashes,
                   space.timeline.TrueHashes(take, 0, take.end()));
  const auto differing = std::ranges::mismatch(replay.hashes, hashes).in1;
  if (differing != replay.hashes.end()) {
    WarnOfReplay(space, replay, differing - replay.hashes.begin());
  }
  if (replay.header.saved_game() && space.mode() == v1::MODE_PAUSED)
    space.record.set_tick(take.end());
  return absl::OkStatus();
}

}  // namespace retake
