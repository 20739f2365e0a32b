#ifndef SIM_SERVER_REPLAY_VERIFY_CORPUS_RUN_H_
#define SIM_SERVER_REPLAY_VERIFY_CORPUS_RUN_H_

#include <filesystem>
#include <functional>
#include <span>

#include "sim_server/replay/verify/replay_jobs.h"

namespace retake {

struct CorpusRun {
  GameMaker make_game;
  ChildOptions children;
  // Starts on a replay whose layout is known: see checks.h.
  std::function<void(ReplayJobs&, ReplayJobs::Done)> check;
  // Hears of verdicts in the order of the files, as soon as that allows.
  std::function<void(const v1::Verdict&)> decided;
  // Hears a few times a second of the share of the whole that is done.
  std::function<void(double)> progressed;
};

// Gives a verdict for each file. Fails only if no child can be started.
absl::StatusOr<v1::Verdicts> CheckCorpus(
    std::span<const std::filesystem::path> files, const CorpusRun& run);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_VERIFY_CORPUS_RUN_H_
