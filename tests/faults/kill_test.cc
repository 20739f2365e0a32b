#include <gmock/gmock.h>

#include <chrono>
#include <csignal>
#include <memory>
#include <thread>

#include "common/files.h"
#include "tests/faults/campaign.h"
#include "tests/faults/inner_server.h"
#include "tests/support/process.h"

namespace retake {
namespace {

// The real retake-server, and SIGKILL.
class KilledServer : public Victim {
 public:
  void Start(const std::filesystem::path& folder) override {
    Launch(folder);
    const auto began = std::chrono::steady_clock::now();
    WaitUntil("the server to listen", [this] {
      if (!server_->Running()) throw std::runtime_error(server_->Errors());
      return Listens();
    });
    opening_ = std::chrono::duration_cast<std::chrono::microseconds>(
        std::chrono::steady_clock::now() - began);
  }

  bool FellWhileStarting(const std::filesystem::path& folder,
                         Dice& dice) override {
    Launch(folder);
    KillWithin(opening_, dice);
    return !Listens();
  }

  void Strike(Dice& dice) override {
    KillWithin(std::chrono::milliseconds(3), dice);
  }

  void ClearAway(Dice& /*dice*/) override { server_.reset(); }

 private:
  // Returns once the program is loaded, and has taken the data directory.
  void Launch(const std::filesystem::path& folder) {
    const auto holder = [&folder] {
      return ReadFile(DataIn(folder) / "data.lock").value_or("");
    };
    const std::string last_holder = holder();
    server_ = std::make_unique<Process>(std::vector<std::string>{
        BuiltProgram("retake-server"), "--data", DataIn(folder), "--listen",
        AddressIn(folder)});
    while (holder() == last_holder && server_->Running()) {
      std::this_thread::sleep_for(std::chrono::microseconds(500));
    }
  }

  void KillWithin(std::chrono::microseconds longest, Dice& dice) {
    std::this_thread::sleep_for(longest * dice.Between(0, 1));
    server_->Signal(SIGKILL);
    const Finished end = server_->Wait();
    EXPECT_EQ(end.exit_code, 128 + SIGKILL) << end;
  }

  bool Listens() const {
    return server_->Errors().find("listening on") != std::string::npos;
  }

  std::unique_ptr<Process> server_;
  // How long the last start took, from the lock on.
  std::chrono::microseconds opening_{10'000};
};

TEST(KillTest, LosesNothingThatWasAcknowledged) {
  KilledServer victim;
  const CampaignReport report =
      RunCampaign(victim, NumberFromEnvironment("RETAKE_FAULT_ROUNDS", 8),
                  NumberFromEnvironment("RETAKE_FAULT_SEED", 1));
  fmt::print("kills: {}", report.Summary());
  EXPECT_THAT(report.losses, testing::IsEmpty());
  EXPECT_GT(report.calls.transactions, 0);
  EXPECT_GT(report.calls.orders, 0);
}

}  // namespace
}  // namespace retake
