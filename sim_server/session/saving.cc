#include "sim_server/session/saving.h"

#include <algorithm>
#include <utility>

#include "common/scenario_file.h"
#include "sim_server/document/conflicts.h"
#include "sim_server/session/change_log.h"

namespace retake {
namespace {

constexpr std::string_view kSavedKey = "saved";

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

std::string ReceiptFor(const Take& take, Tick last) {
  v1::SaveReceipt receipt;
  receipt.set_take(take.id());
  receipt.set_inputs_digest(take.inputs.Digest(0, last + 1));
  receipt.set_markers_digest(take.NotesDigest(last));
  return receipt.SerializeAsString();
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
