#include <gmock/gmock.h>

#include <atomic>
#include <memory>

#include "tests/faults/author.h"
#include "tests/faults/campaign.h"
#include "tests/faults/inner_server.h"
#include "tests/store/faulty_disk.h"
#include "tests/support/status_matchers.h"
#include "tests/support/temp_dir.h"

namespace retake {
namespace {

struct WriteFault {
  const char* name;
  DiskFault kind;
  // Whether all later operations fail too, until a call has been refused.
  bool lasts;
};

void PrintTo(const WriteFault& fault, std::ostream* out) { *out << fault.name; }

// One scripted session, in which one operation of the disk fails.
class FaultedScript {
 public:
  FaultedScript(const WriteFault& fault, int operation, LedgerCounts& counts)
      : fault_(fault), failing_(operation), ledger_(counts) {}

  // Starts on an empty folder, does all kinds of work, fills a write buffer,
  // and restarts. The fault may come at any point of that.
  void Play() {
    Step([this] { return Restart(); });
    Step([this] { return author_.Begin(); });
    begun_ = true;
    for (const Author::Work work : Author::Repertoire()) {
      Step([&] { return (author_.*work)(); });
    }
    Step([this] { return server_->FillWriteBuffer(); });
    Step([this] { return author_.Order(); });
    Step([this] { return Restart(); });
    Step([this] { return author_.Intervene(); });
    cleared_ = true;
    Must(Restart());
    EXPECT_THAT(ledger_.Check(folder_.path()), testing::IsEmpty());
  }

  bool struck() const { return struck_; }
  bool refused() const { return refused_; }

 private:
  void Step(const std::function<absl::Status()>& step) {
    const absl::Status status = step();
    if (status.ok()) return;
    EXPECT_TRUE(struck_ && !refused_) << status;
    EXPECT_THAT(status,
                FailsWith(absl::StatusCode::kResourceExhausted,
                          fault_.kind == DiskFault::kFull ? "the disk is full"
                                                          : "the disk failed"));
    refused_ = true;
    if (begun_) ExpectReadable();
    cleared_ = true;
    Must(step());
  }

  void ExpectReadable() const {
    if (server_ == nullptr) FAIL() << "the server does not start";
    const client::Client& client = author_.client();
    EXPECT_EQ(client.Save().status(), absl::OkStatus());
    EXPECT_EQ(client.Backup(folder_.path() / "backup").status(),
              absl::OkStatus());
    const v1::SessionStatus status = Must(client.GetStatus());
    if (status.mode() == v1::MODE_RECOVERY) return;
    EXPECT_EQ(client.GetSnapshot().status(), absl::OkStatus());
    if (status.ranges_size() == 1 &&
        status.tick_status() == v1::TICK_STATUS_VALID) {
      EXPECT_EQ(client.Export(/*resimulate=*/false).status(), absl::OkStatus());
    }
  }

  absl::Status Restart() {
    author_.Reconnect();
    server_.reset();
    ASSIGN_OR_RETURN(server_, InnerServer::Start(folder_.path(), disk_.env()));
    return absl::OkStatus();
  }

  DiskFault Decide(const DiskOperation& operation) {
    if (cleared_ || operation.kind == DiskOperation::kRead) {
      return DiskFault::kNone;
    }
    if (operations_++ != failing_ && !(struck_ && fault_.lasts)) {
      return DiskFault::kNone;
    }
    struck_ = true;
    return fault_.kind;
  }

  const WriteFault fault_;
  const int failing_;
  int operations_ = 0;
  std::atomic<bool> struck_ = false;
  std::atomic<bool> cleared_ = false;
  bool begun_ = false;
  bool refused_ = false;
  TempDir folder_;
  FaultyDisk disk_{std::bind_front(&FaultedScript::Decide, this)};
  std::unique_ptr<InnerServer> server_;
  Ledger ledger_;
  Author author_{folder_.path(), "main", 0, ledger_,
                 [](const absl::Status&) { return Answer::kRefused; }};
};

class EachWriteTest : public testing::TestWithParam<WriteFault> {};

TEST_P(EachWriteTest, IsRefusedClearlyAndWorkGoesOn) {
  const WriteFault& fault = GetParam();
  const int stride = NumberFromEnvironment("RETAKE_FAULT_STRIDE", 41);
  // With a stride, the kinds of fault share out the operations.
  const int first =
      ((fault.lasts ? 6 : 0) + (fault.kind == DiskFault::kFull ? 12 : 0)) %
      stride;
  LedgerCounts counts;
  int faults = 0;
  int refusals = 0;
  for (int operation = first; !HasFailure(); operation += stride) {
    SCOPED_TRACE(fmt::format("operation {}", operation));
    FaultedScript script(fault, operation, counts);
    EXPECT_NO_THROW(script.Play());
    if (!script.struck()) break;
    ++faults;
    if (script.refused()) ++refusals;
  }
  fmt::print(
      "{}: {} operations failed in turn, {} with a refusal; checked {} "
      "transactions and {} orders\n",
      fault.name, faults, refusals, counts.transactions, counts.orders);
  EXPECT_GT(refusals, 0);
}

INSTANTIATE_TEST_SUITE_P(
    Faults, EachWriteTest,
    testing::Values(WriteFault{"FullOnce", DiskFault::kFull, false},
                    WriteFault{"FullUntilCleared", DiskFault::kFull, true},
                    WriteFault{"ErrorOnce", DiskFault::kError, false},
                    WriteFault{"ErrorUntilCleared", DiskFault::kError, true}),
    testing::PrintToStringParamName());

class FullDiskTest : public testing::Test {
 protected:
  FullDiskTest() {
    Must(author.Begin());
    Must(author.Run());
  }

  TempDir folder;
  FaultyDisk disk;
  std::unique_ptr<InnerServer> server =
      Must(InnerServer::Start(folder.path(), disk.env()));
  LedgerCounts counts;
  Ledger ledger{counts};
  Author author{folder.path(), "main", 0, ledger,
                [](const absl::Status&) { return Answer::kRefused; }};
};

// The check's result cannot be stored, which must not start it over for ever.
TEST_F(FullDiskTest, EndsACheckWithARefusal) {
  Must(author.EditScenario());
  disk.full = true;
  // Unless the background check was quicker.
  EXPECT_THAT(author.CheckImpact(),
              testing::AnyOf(absl::OkStatus(),
                             FailsWith(absl::StatusCode::kResourceExhausted,
                                       "the disk is full")));
  disk.full = false;
  Must(author.CheckImpact());
}

TEST_F(FullDiskTest, LetsATakeOutAfterUnsyncedWrites) {
  Must(author.client().Seek(1));
  disk.full = true;
  EXPECT_THAT(Must(author.client().Export(/*resimulate=*/false)).content,
              testing::Not(testing::IsEmpty()));
}

}  // namespace
}  // namespace retake
