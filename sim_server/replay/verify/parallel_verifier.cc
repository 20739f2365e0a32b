#include "sim_server/replay/verify/parallel_verifier.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <numeric>
#include <thread>

namespace retake {

std::vector<Verdict> VerifyFiles(std::span<const std::filesystem::path> files,
                                 const Game& game, size_t jobs,
                                 const VerifyObserver& observer) {
  constexpr std::chrono::milliseconds kProgressInterval(100);
  std::vector<std::promise<Verdict>> promises(files.size());
  std::vector<std::atomic<double>> shares(files.size());
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t i = next++; i < files.size(); i = next++) {
      promises[i].set_value(
          VerifyFile(files[i], game, [&](double share) { shares[i] = share; }));
      shares[i] = 1;
    }
  };
  std::vector<std::jthread> workers(std::min(jobs, files.size()));
  for (std::jthread& worker : workers) worker = std::jthread(work);

  std::vector<Verdict> verdicts;
  for (std::promise<Verdict>& promise : promises) {
    std::future<Verdict> verdict = promise.get_future();
    while (verdict.wait_for(kProgressInterval) != std::future_status::ready) {
      observer.progressed(std::accumulate(shares.begin(), shares.end(), 0.0) /
                          static_cast<double>(files.size()));
    }
    observer.decided(verdicts.emplace_back(verdict.get()));
  }
  return verdicts;
}

}  // namespace retake
