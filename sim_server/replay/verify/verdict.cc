#include "sim_server/replay/verify/verdict.h"

#include <chrono>

#include "common/files.h"
#include "common/ids.h"
#include "common/status.h"
#include "common/text.h"

namespace retake {
namespace {

void Judge(const Replay& replay, Verdict& verdict) {
  const Playback& playback = verdict.playback;
  const auto when = [&replay](Tick tick) {
    return fmt::format("tick {} ({})", tick,
                       ClockTime(tick, replay.header.rules().tick_ms()));
  };
  if (const std::optional<Tick> tick = playback.first_divergence) {
    verdict.outcome = Outcome::kDiverged;
    verdict.message = fmt::format(
        "first differs at {}: the replay has hash {}, the game gives {}",
        when(*tick), Hex(replay.hashes[*tick]), Hex(playback.final_hash));
  } else if (playback.false_checkpoint) {
    verdict.outcome = Outcome::kDiverged;
    verdict.message = fmt::format(
        "the checkpoint at {} is not the state that the game gives; all hashes "
        "up to there match",
        when(*playback.false_checkpoint));
  } else if (!playback.game_error.ok()) {
    verdict.outcome = Outcome::kGameFailed;
    verdict.message = fmt::format("the game failed on its way to {}: {}",
                                  when(playback.ticks_checked),
                                  Printable(MessageOf(playback.game_error)));
  } else if (replay.cut_short) {
    verdict.outcome = Outcome::kCutShort;
    verdict.message = fmt::format(
        "the file is cut short after {}; all hashes up to there match",
        when(replay.end_tick()));
  } else {
    verdict.outcome = Outcome::kVerified;
    verdict.message =
        fmt::format("every hash matches, up to {} at {}",
                    Hex(playback.final_hash), when(replay.end_tick()));
  }
}

absl::StatusOr<Replay> ReadReplayFile(const std::filesystem::path& file) {
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(file));
  return ParseReplay(bytes);
}

absl::Status PlayAndJudge(const Game& game,
                          const std::function<void(double)>& progress,
                          Verdict& verdict) {
  ASSIGN_OR_RETURN(const Replay replay, ReadReplayFile(verdict.file));
  ASSIGN_OR_RETURN(verdict.playback, PlayReplay(replay, game, [&](Tick tick) {
                     progress(tick / (replay.end_tick() + 1.0));
                   }));
  Judge(replay, verdict);
  return absl::OkStatus();
}

}  // namespace

Verdict VerifyFile(const std::filesystem::path& file, const Game& game,
                   const std::function<void(double)>& progress) {
  const auto start = std::chrono::steady_clock::now();
  Verdict verdict;
  verdict.file = file;
  if (const auto status = PlayAndJudge(game, progress, verdict); !status.ok()) {
    verdict.outcome = absl::IsFailedPrecondition(status) ? Outcome::kOtherRules
                                                         : Outcome::kUnreadable;
    verdict.message = Printable(MessageOf(status));
  }
  verdict.seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
          .count();
  return verdict;
}

}  // namespace retake
