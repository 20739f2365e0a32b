#include "sim_server/session/saving.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "common/replay_file.h"
#include "common/scenario_file.h"
#include "sim_server/document/conflicts.h"
#include "sim_server/game/advance.h"
#include "sim_server/session/change_log.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/take_editing.h"

namespace retake {
namespace {

constexpr std::string_view kSavedKey = "saved";

absl::StatusOr<Replay> ReplayUpTo(Workspace& space, Tick last) {
  const Take& take = space.take();
  const std::optional<Tick> valid = space.timeline.SurveyOf(take).LastValid();
  if (valid < last) {
    return Refused(
        "a replay holds only true states, but the take is not valid from {} "
        "on; re-simulate it first, or add --resimulate",
        space.When(valid ? *valid + 1 : 0));
  }
  Replay replay;
  *replay.header.mutable_rules() = space.game.info().rules();
  *replay.header.mutable_scenario() = space.document.head()->ToScenario();
  replay.header.set_take(take.record.name());
  for (const v1::Marker& marker : take.record.markers()) {
    if (marker.tick() <= last) *replay.header.add_markers() = marker;
  }
  const auto order_of_play = [](const v1::Input& input) {
    return std::pair(input.tick(), input.id());
  };
  std::ranges::merge(InputsBetween(take.inputs.all(), 0, last + 1),
                     InputsBetween(take.views, 0, last + 1),
                     std::back_inserter(replay.inputs), {}, order_of_play,
                     order_of_play);
  ASSIGN_OR_RETURN(replay.hashes, space.timeline.TrueHashes(take, last));
  return replay;
}

absl::StatusOr<OutgoingFile> FileOf(const Replay& replay, const Take& take) {
  ASSIGN_OR_RETURN(std::string content, SerializeReplay(replay));
  v1::SaveReceipt receipt;
  receipt.set_take(take.id());
  receipt.set_inputs_digest(take.inputs.Digest(0, replay.end_tick() + 1));
  receipt.set_markers_digest(take.MarkersDigest(replay.end_tick()));
  return OutgoingFile{std::move(content), receipt.SerializeAsString()};
}

absl::Status ConfirmScenarioSaved(Workspace& space,
                                  const v1::SaveReceipt& saved) {
  Document& document = space.document;
  const uint64_t number =
      std::clamp(saved.revision(), document.oldest(), document.number());
  ASSIGN_OR_RETURN(const RevisionPtr revision, document.At(number));
  if (revision->digest() != saved.scenario_digest()) {
    return Conflict(
        "the file is written, but the session has moved too far on to count "
        "it as saved; save again");
  }
  KeepAsSaved(space, *revision, number);
  LogChange(space, fmt::format("save revision {}", number));
  return absl::OkStatus();
}

}  // namespace

void KeepAsSaved(Workspace& space, const Revision& revision, uint64_t number) {
  v1::StoredScenario saved;
  saved.set_number(number);
  *saved.mutable_scenario() = revision.ToScenario();
  space.journal.Note(kSavedKey, saved);
  space.record.set_saved_digest(revision.digest());
}

absl::StatusOr<v1::StoredScenario> LastSaved(const Workspace& space) {
  ASSIGN_OR_RETURN(auto saved,
                   space.journal.Get<v1::StoredScenario>(kSavedKey));
  if (!saved) return Damaged("the copy of the last saved scenario is missing");
  return *std::move(saved);
}

absl::StatusOr<std::set<std::string>> AuthorsSinceSave(const Workspace& space) {
  ASSIGN_OR_RETURN(const v1::StoredScenario saved, LastSaved(space));
  std::set<std::string> authors;
  for (const auto* step : StandingSince(space.document, saved.number())) {
    authors.insert(step->reason().author());
  }
  return authors;
}

OutgoingFile SaveScenario(const Revision& revision, uint64_t number) {
  v1::SaveReceipt receipt;
  receipt.set_revision(number);
  receipt.set_scenario_digest(revision.digest());
  return {SerializeScenario(revision.ToScenario()),
          receipt.SerializeAsString()};
}

absl::StatusOr<OutgoingFile> ExportTake(Workspace& space) {
  RETURN_IF_ERROR(CheckHasTake(space));
  ASSIGN_OR_RETURN(const Replay replay, ReplayUpTo(space, space.take().end()));
  return FileOf(replay, space.take());
}

absl::StatusOr<OutgoingFile> SaveGame(Workspace& space) {
  RETURN_IF_ERROR(CheckAllowed(v1::ACTION_SAVE_GAME, space));
  ASSIGN_OR_RETURN(Replay replay, ReplayUpTo(space, space.playhead()));
  replay.header.set_saved_game(true);
  v1::ReplayCheckpoint& checkpoint = replay.checkpoints.emplace_back();
  checkpoint.set_tick(space.playhead());
  ASSIGN_OR_RETURN(*checkpoint.mutable_state(),
                   space.timeline.TrueState(space.take(), space.playhead()));
  return FileOf(replay, space.take());
}

absl::Status ConfirmSaved(Workspace& space, const std::string& receipt) {
  v1::SaveReceipt saved;
  if (receipt.empty() || !saved.ParseFromString(receipt)) {
    return BadInput("that is not a receipt from Save or Export");
  }
  if (saved.take() == 0) return ConfirmScenarioSaved(space, saved);
  TakeTable& takes = space.timeline.takes();
  // A saved game may hold less than an earlier export did.
  if (takes.all().contains(saved.take()) && takes.at(saved.take()).unsaved()) {
    takes.Change(takes.at(saved.take()), [&saved](v1::StoredTake& record) {
      record.set_saved_digest(saved.inputs_digest());
      record.set_saved_markers_digest(saved.markers_digest());
    });
  }
  return absl::OkStatus();
}

}  // namespace retake
