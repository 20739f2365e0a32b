#include <gmock/gmock.h>

#include <atomic>
#include <limits>
#include <memory>

#include "tests/faults/campaign.h"
#include "tests/faults/inner_server.h"
#include "tests/faults/power_model.h"
#include "tests/support/process.h"
#include "tests/support/status_matchers.h"

namespace retake {
namespace {

// The power goes just before some operation of the disk. From then on every one
// fails, so whatever the server still acknowledges, it has to have synced.
class UnpluggedServer : public Victim {
 public:
  void Start(const std::filesystem::path& folder) override {
    Must(StartWithPowerFor(folder, kForEver));
  }

  bool FellWhileStarting(const std::filesystem::path& folder,
                         Dice& dice) override {
    constexpr size_t kOperationsOfAStart = 70;
    StartWithPowerFor(folder, dice.Below(kOperationsOfAStart)).IgnoreError();
    const bool fell = operations_left_ < 0;
    ClearAway(dice);
    return fell;
  }

  void Strike(Dice& dice) override {
    const bool new_log = dice.OneIn(4);
    if (new_log) Must(server_->FillWriteBuffer());
    operations_left_ = static_cast<int64_t>(dice.Below(new_log ? 30 : 8));
  }

  void ClearAway(Dice& dice) override {
    operations_left_ = 0;
    server_.reset();
    const PowerModel::Toll last = model_.Apply(dice);
    toll.torn_files += last.torn_files;
    toll.folder_changes += last.folder_changes;
    if (!syncs_logs) std::filesystem::remove(mark_);
  }

  // False stands for a server that does not sync, and does not notice either.
  bool syncs_logs = true;
  PowerModel::Toll toll;

 private:
  static constexpr int64_t kForEver = std::numeric_limits<int64_t>::max();

  absl::Status StartWithPowerFor(const std::filesystem::path& folder,
                                 uint64_t operations) {
    model_ = {};
    mark_ = DataIn(folder) / "work" / "SYNCED";
    operations_left_ = static_cast<int64_t>(operations);
    ASSIGN_OR_RETURN(server_, InnerServer::Start(folder, disk_.env()));
    return absl::OkStatus();
  }

  DiskFault Decide(const DiskOperation& operation) {
    if (operation.kind == DiskOperation::kRead) return DiskFault::kNone;
    if (--operations_left_ < 0) return DiskFault::kError;
    if (syncs_logs || operation.kind != DiskOperation::kSync ||
        !operation.path.ends_with(".log")) {
      model_.Note(operation);
    }
    return DiskFault::kNone;
  }

  PowerModel model_;
  std::filesystem::path mark_;
  std::atomic<int64_t> operations_left_ = 0;
  FaultyDisk disk_{std::bind_front(&UnpluggedServer::Decide, this)};
  std::unique_ptr<InnerServer> server_;
};

TEST(PowerLossTest, LosesNothingThatWasAcknowledged) {
  UnpluggedServer victim;
  const CampaignReport report =
      RunCampaign(victim, NumberFromEnvironment("RETAKE_FAULT_ROUNDS", 16),
                  NumberFromEnvironment("RETAKE_FAULT_SEED", 1));
  fmt::print("power losses: {}  files torn: {}; folder changes dropped: {}\n",
             report.Summary(), victim.toll.torn_files,
             victim.toll.folder_changes);
  EXPECT_THAT(report.losses, testing::IsEmpty());
  EXPECT_GT(report.calls.transactions, 0);
  EXPECT_GT(report.calls.orders, 0);
  EXPECT_GT(victim.toll.torn_files, 0);
}

TEST(PowerLossTest, TheCheckCatchesAServerThatDoesNotSync) {
  UnpluggedServer victim;
  victim.syncs_logs = false;
  EXPECT_THAT(RunCampaign(victim, /*rounds=*/32, /*seed=*/1).losses,
              testing::Contains(testing::StartsWith("lost ")));
}

}  // namespace
}  // namespace retake
