#ifndef SIM_SERVER_REPLAY_VERIFY_PARALLEL_VERIFIER_H_
#define SIM_SERVER_REPLAY_VERIFY_PARALLEL_VERIFIER_H_

#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>
#include <vector>

#include "sim_server/replay/verify/verdict.h"

namespace retake {

// Both are called on the caller's thread.
struct VerifyObserver {
  // In the order of the files, as soon as that allows.
  std::function<void(const Verdict&)> decided;
  // A few times a second, with the share of the whole that is done.
  std::function<void(double)> progressed;
};

// Verifies up to `jobs` files at a time. The verdicts are in the files' order.
std::vector<Verdict> VerifyFiles(std::span<const std::filesystem::path> files,
                                 const Game& game, size_t jobs,
                                 const VerifyObserver& observer);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_VERIFY_PARALLEL_VERIFIER_H_
