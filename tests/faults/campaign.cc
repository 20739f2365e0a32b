#include "tests/faults/campaign.h"

#include <gmock/gmock.h>

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <thread>

#include "common/status.h"
#include "tests/faults/author.h"
#include "tests/support/process.h"
#include "tests/support/status_matchers.h"
#include "tests/support/temp_dir.h"

namespace retake {
namespace {

// Each check reads everything, so a folder is not kept for long.
constexpr int kRoundsPerFolder = 8;
constexpr int kAuthors = 4;

// Authors who share a session get in each other's way, and are refused.
Answer JudgeUnderFire(const absl::Status& status) {
  if (absl::IsUnavailable(status) || absl::IsResourceExhausted(status)) {
    return Answer::kCutOff;
  }
  EXPECT_TRUE(absl::IsFailedPrecondition(status) || absl::IsAborted(status) ||
              absl::IsOutOfRange(status) || absl::IsNotFound(status))
      << status;
  return Answer::kRefused;
}

// The authors, each at work on a thread until a call is cut off.
class MixedLoad {
 public:
  MixedLoad(std::vector<Author>& authors, Dice& dice)
      : unhurried_(dice.OneIn(4)) {
    for (Author& author : authors) {
      author.Reconnect();
      threads_.emplace_back([this, &author, seed = dice.Next()] {
        Work(author, Dice(seed));
        ++ended_;
      });
    }
  }

  void AwaitWork(size_t pieces) const {
    WaitUntil("the authors to work",
              [&] { return done_ >= pieces || ended_ > 0; });
    EXPECT_EQ(ended_, 0) << "a call was cut off before the fault";
  }

 private:
  void Work(Author& author, Dice dice) {
    absl::Status status;
    while (status.ok() || JudgeUnderFire(status) != Answer::kCutOff) {
      status = (author.*dice.Pick(Author::Repertoire()))();
      ++done_;
      // Play and the background check need time to pass.
      if (unhurried_) {
        std::this_thread::sleep_for(std::chrono::milliseconds(dice.Below(200)));
      }
    }
  }

  const bool unhurried_;
  std::atomic<size_t> done_ = 0;
  std::atomic<int> ended_ = 0;
  std::vector<std::jthread> threads_;
};

void RunInOneFolder(Victim& victim, int rounds, Dice& dice,
                    CampaignReport& report) {
  const TempDir folder;
  Ledger ledger(report.calls);
  std::vector<Author> authors;
  authors.reserve(kAuthors);
  for (int number = 0; number < kAuthors; ++number) {
    authors.emplace_back(folder.path(), number == 0 ? "side" : "main", number,
                         ledger, JudgeUnderFire);
  }
  for (int round = 0;; ++round) {
    while (dice.OneIn(3)) {
      if (victim.FellWhileStarting(folder.path(), dice))
        ++report.while_starting;
    }
    victim.Start(folder.path());
    report.losses = ledger.Check(folder.path());
    if (round == rounds || !report.losses.empty()) break;
    if (round == 0) {
      for (Author& author : authors) Must(author.Begin());
    }
    {
      const MixedLoad load(authors, dice);
      load.AwaitWork(dice.Below(30));
      victim.Strike(dice);
    }
    victim.ClearAway(dice);
    ++report.under_load;
  }
  victim.ClearAway(dice);
}

}  // namespace

std::string CampaignReport::Summary() const {
  return fmt::format(
      "{} under load, {} while starting\n"
      "  acknowledged and checked: {} transactions, {} orders, {} other calls\n"
      "  refused: {}; cut off: {}, of which {} found whole and {} absent\n"
      "  ticks audited: {}; losses: {}\n",
      under_load, while_starting, calls.transactions, calls.orders,
      calls.other_calls, calls.refused, calls.cut_off, calls.found_whole,
      calls.found_absent, calls.ticks_audited, losses.size());
}

CampaignReport RunCampaign(Victim& victim, int rounds, uint64_t seed) {
  CampaignReport report;
  Dice dice(seed);
  while (report.under_load < rounds && report.losses.empty()) {
    RunInOneFolder(victim,
                   std::min(kRoundsPerFolder, rounds - report.under_load), dice,
                   report);
  }
  return report;
}

int NumberFromEnvironment(const char* name, int otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoi(text) : otherwise;
}

}  // namespace retake
