#include "sim_server/session/replays/exporting.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "common/limits.h"
#include "sim_server/game/advance.h"
#include "sim_server/game/game_lost.h"
#include "sim_server/session/modes.h"
#include "sim_server/session/take_editing.h"

namespace retake {

std::optional<Tick> CheckpointIntervalOf(const v1::ExportRequest& request) {
  if (!request.has_checkpoint_interval()) return std::nullopt;
  return request.checkpoint_interval();
}

absl::Status CheckExportable(const Workspace& space, Tick last) {
  const std::optional<Tick> valid =
      space.timeline.SurveyOf(space.take()).LastValid();
  if (valid >= last) return absl::OkStatus();
  return Refused(
      "a replay holds only true states, but the take is not valid from {} "
      "on; re-simulate it first, or add --resimulate",
      space.When(valid ? *valid + 1 : 0));
}

v1::ReplayHeader HeaderFor(const Workspace& space, Tick last) {
  const v1::StoredTake& take = space.take().record;
  v1::ReplayHeader header;
  *header.mutable_rules() = space.game.info().rules();
  header.set_take(take.name());
  for (const v1::Marker& marker : take.markers()) {
    if (marker.tick() <= last) *header.add_markers() = marker;
  }
  header.set_note(take.note());
  *header.mutable_expectations() = take.expectations();
  return header;
}

std::vector<v1::Input> RecordedBetween(const Take& take, Tick first,
                                       Tick last) {
  const auto order_of_play = [](const v1::Input& input) {
    return std::pair(input.tick(), input.id());
  };
  std::vector<v1::Input> inputs;
  std::ranges::merge(InputsBetween(take.inputs.all(), first, last + 1),
                     InputsBetween(take.views, first, last + 1),
                     std::back_inserter(inputs), {}, order_of_play,
                     order_of_play);
  return inputs;
}

absl::StatusOr<TakeExport> TakeExport::Of(Workspace& space,
                                          const v1::ExportRequest& request) {
  RETURN_IF_ERROR(request.saved_game()
                      ? CheckAllowed(v1::ACTION_SAVE_GAME, space)
                      : CheckHasTake(space));
  const Take& take = space.take();
  const Tick last = request.saved_game() ? space.playhead() : take.end();
  RETURN_IF_ERROR(CheckExportable(space, last));
  TakeExport taken;
  taken.replay_.header = HeaderFor(space, last);
  taken.replay_.header.set_saved_game(request.saved_game());
  taken.replay_.inputs = RecordedBetween(take, 0, last);
  ASSIGN_OR_RETURN(taken.replay_.hashes,
                   space.timeline.TrueHashes(take, 0, last));
  taken.receipt_ = ReceiptFor(take, last);
  taken.interval_ = CheckpointIntervalOf(request);
  taken.take_ = std::make_unique<FrozenTake>(space.shared_game, take,
                                             space.timeline, space.document,
                                             space.journal, space.checkpoints);
  return taken;
}

absl::StatusOr<OutgoingFile> TakeExport::Write(const Pulse& pulse) && {
  *replay_.header.mutable_scenario() = take_->today()->ToScenario();
  if (interval_ != 0U || replay_.header.saved_game()) {
    const absl::Status added = AddCheckpoints(pulse);
    // The recording of a crash must get out even if the game is gone for good.
    if (!IsGameLost(added) || replay_.header.saved_game())
      RETURN_IF_ERROR(added);
  }
  ASSIGN_OR_RETURN(std::string content, SerializeReplay(replay_));
  return OutgoingFile{std::move(content), std::move(receipt_)};
}

absl::Status TakeExport::AddCheckpoints(const Pulse& pulse) {
  v1::ReplayCheckpoint last;
  last.set_tick(replay_.end_tick());
  ASSIGN_OR_RETURN(*last.mutable_state(),
                   take_->StateBeforeInterventions(last.tick()));
  size_t bytes = last.state().size();
  for (const Tick tick : EarlierCheckpoints(bytes)) {
    RETURN_IF_ERROR(pulse(tick, last.tick()));
    v1::ReplayCheckpoint& checkpoint = replay_.checkpoints.emplace_back();
    checkpoint.set_tick(tick);
    ASSIGN_OR_RETURN(*checkpoint.mutable_state(),
                     take_->StateBeforeInterventions(tick));
    bytes += checkpoint.state().size();
    if (bytes > kMaxFileBytes) {
      return BadInput(
          "so many checkpoints would pass the limit of {} MiB a file; put them "
          "further apart",
          kMaxFileBytes >> 20);
    }
  }
  replay_.checkpoints.push_back(std::move(last));
  return absl::OkStatus();
}

std::vector<Tick> TakeExport::EarlierCheckpoints(size_t state_bytes) const {
  constexpr size_t kMostCheckpoints = 16;
  const size_t end = replay_.end_tick();
  std::vector<Tick> ticks;
  if (interval_ > 0U) {
    for (size_t tick = *interval_; tick < end; tick += *interval_)
      ticks.push_back(tick);
  } else if (!interval_ && !replay_.header.saved_game()) {
    const size_t parts = std::min(
        {kMostCheckpoints,
         end * replay_.header.rules().tick_ms() / kUsualCheckpointGapMs,
         kUsualCheckpointBytes / (state_bytes + 1), end});
    for (size_t part = 1; part < parts; ++part)
      ticks.push_back(end * part / parts);
  }
  return ticks;
}

}  // namespace retake
