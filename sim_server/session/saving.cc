#include "sim_server/session/saving.h"

#include <utility>

#include "common/replay_file.h"
#include "common/scenario_file.h"

namespace retake {

OutgoingFile SaveScenario(const Revision& revision) {
  v1::SaveReceipt receipt;
  receipt.set_scenario_digest(revision.digest());
  return {SerializeScenario(revision.ToScenario()),
          receipt.SerializeAsString()};
}

absl::Status CheckHasTake(const Workspace& space) {
  if (space.record.take() != 0) return absl::OkStatus();
  return Refused(
      "there is no take yet; start a test first (`retake mode paused`)");
}

absl::StatusOr<OutgoingFile> ExportTake(Workspace& space) {
  RETURN_IF_ERROR(CheckHasTake(space));
  const Take& take = space.take();
  const std::optional<Tick> valid = space.timeline.SurveyOf(take).LastValid();
  if (valid != take.end()) {
    return Refused(
        "a replay holds only true states, but the take is not valid from {} "
        "on; re-simulate it first, or export with --resimulate",
        space.When(valid ? *valid + 1 : 0));
  }
  Replay replay;
  *replay.header.mutable_rules() = space.game.info().rules();
  *replay.header.mutable_scenario() = space.document.head()->ToScenario();
  replay.header.set_take(take.record.name());
  replay.inputs.assign(take.inputs.all().begin(), take.inputs.all().end());
  ASSIGN_OR_RETURN(replay.hashes, space.timeline.TrueHashes(take));
  ASSIGN_OR_RETURN(std::string content, SerializeReplay(replay));
  v1::SaveReceipt receipt;
  receipt.set_take(take.id());
  receipt.set_inputs_digest(take.inputs_digest());
  return OutgoingFile{std::move(content), receipt.SerializeAsString()};
}

absl::Status ConfirmSaved(Workspace& space, const std::string& receipt) {
  v1::SaveReceipt saved;
  if (receipt.empty() || !saved.ParseFromString(receipt)) {
    return BadInput("that is not a receipt from Save or Export");
  }
  if (saved.take() == 0) space.record.set_saved_digest(saved.scenario_digest());
  TakeTable& takes = space.timeline.takes();
  if (takes.all().contains(saved.take())) {
    takes.Change(takes.at(saved.take()), [&saved](v1::StoredTake& record) {
      record.set_saved_digest(saved.inputs_digest());
    });
  }
  return absl::OkStatus();
}

}  // namespace retake
