#include <gmock/gmock.h>
#include <spdlog/spdlog.h>

#include <array>
#include <atomic>
#include <fstream>
#include <map>

#include "common/files.h"
#include "tests/faults/author.h"
#include "tests/faults/campaign.h"
#include "tests/faults/inner_server.h"
#include "tests/store/faulty_disk.h"
#include "tests/support/status_matchers.h"
#include "tests/support/temp_dir.h"

namespace retake {
namespace {

namespace fs = std::filesystem;

enum class Harm { kFlipped, kCut, kZeroed, kMissing, kUnreadable };
constexpr std::array kHarms = {Harm::kFlipped, Harm::kCut, Harm::kZeroed,
                               Harm::kMissing, Harm::kUnreadable};

// In place, so that a server which has the file open sees it.
void Overwrite(const fs::path& file, const std::string& bytes) {
  std::ofstream(file, std::ios::binary) << bytes;
}

void Inflict(Harm harm, const fs::path& file, Dice& dice) {
  std::string bytes = Must(ReadFile(file));
  if (harm == Harm::kMissing || harm == Harm::kUnreadable) {
    fs::remove(file);
    // Unlike permissions, a link to itself also stops root.
    if (harm == Harm::kUnreadable) fs::create_symlink(file.filename(), file);
    return;
  }
  if (bytes.empty()) bytes = "rubbish";
  const size_t place = dice.Below(bytes.size());
  if (harm == Harm::kFlipped) bytes[place] = static_cast<char>(~bytes[place]);
  if (harm == Harm::kCut) bytes.resize(place);
  if (harm == Harm::kZeroed) bytes.assign(bytes.size(), '\0');
  Overwrite(file, bytes);
}

std::vector<fs::path> SortedFiles(const fs::path& folder) {
  std::vector<fs::path> files(fs::directory_iterator(folder), {});
  std::ranges::sort(files);
  return files;
}

// A take with checkpoints both in a table and in the log.
class DamagedCacheTest : public testing::Test {
 protected:
  DamagedCacheTest() {
    LedgerCounts counts;
    Ledger ledger(counts);
    Author author(original_.path(), "main", 0, ledger,
                  [](const absl::Status&) { return Answer::kRefused; });
    for (int life = 0; life < 2; ++life) {
      const auto server = Start(original_);
      Must(author.Begin());
      for (int run = 0; run < 3; ++run) {
        Must(author.Order());
        const v1::SessionStatus status = Must(author.client().Run(70));
        hashes_[status.tick()] = status.hash();
      }
      author.Reconnect();
    }
  }

  std::unique_ptr<InnerServer> Start(const TempDir& folder) {
    return Must(InnerServer::Start(folder.path(), disk_.env()));
  }

  void CopyData(const fs::path& folder) const {
    fs::copy(DataIn(original_.path()), DataIn(folder),
             fs::copy_options::recursive);
  }

  // Every state is as it was, and new checkpoints are kept again.
  void ExpectUnharmed(const fs::path& folder) const {
    const client::Client client = ClientOf(folder, "main", "ann");
    for (const auto& [tick, hash] : hashes_) {
      const v1::SessionStatus status = Must(client.Seek(tick)).status();
      EXPECT_EQ(status.hash(), hash) << tick;
      EXPECT_EQ(status.tick_status(), v1::TICK_STATUS_VALID) << tick;
    }
    const v1::AuditReport audit = Must(client.Audit()).audit();
    EXPECT_THAT(audit.faults(), testing::IsEmpty());
    EXPECT_GT(audit.ticks_checked(), hashes_.rbegin()->first);
    Must(client.Run(210));
    EXPECT_THAT(Must(client.ListCheckpoints()).ticks(),
                testing::Contains(testing::Gt(hashes_.rbegin()->first)));
  }

  // False if there is no such file.
  bool Try(size_t file, Harm harm, bool while_running, Dice& dice) {
    const TempDir folder;
    CopyData(folder.path());
    std::unique_ptr<InnerServer> server;
    if (while_running) server = Start(folder);
    const auto files = SortedFiles(DataIn(folder.path()) / kCheckpointFolder);
    if (file >= files.size()) return false;
    SCOPED_TRACE(fmt::format("{}, harm {}", files[file].filename().string(),
                             static_cast<int>(harm)));
    names += files[file].filename().string() + " ";
    Inflict(harm, files[file], dice);
    if (while_running) ExpectUnharmed(folder.path());
    server.reset();
    server = Start(folder);
    ExpectUnharmed(folder.path());
    return true;
  }

  void TryEveryFile(bool while_running) {
    Dice dice(NumberFromEnvironment("RETAKE_FAULT_SEED", 1));
    int cases = 0;
    for (const Harm harm : kHarms) {
      for (size_t file = 0; Try(file, harm, while_running, dice); ++file)
        ++cases;
    }
    fmt::print("damaged {}: {} cases\n",
               while_running ? "while running" : "before the start", cases);
    for (const char* kind :
         {".sst", ".log", "MANIFEST", "CURRENT", "OPTIONS"}) {
      EXPECT_THAT(names, testing::HasSubstr(kind));
    }
  }

  std::string names;

 private:
  FaultyDisk disk_;
  TempDir original_;
  std::map<Tick, uint64_t> hashes_;
};

TEST_F(DamagedCacheTest, CostsOnlyTimeBeforeTheStart) { TryEveryFile(false); }

TEST_F(DamagedCacheTest, CostsOnlyTimeWhileRunning) { TryEveryFile(true); }

std::string StateAt(Tick tick, size_t bytes) {
  Dice dice(tick);
  std::string state(bytes, '\0');
  for (char& byte : state) byte = static_cast<char>(dice.Next());
  return state;
}

// Leaves two states in a table, and two in the log.
void FillCache(const fs::path& folder, rocksdb::Env* env, size_t bytes) {
  for (Tick tick = 0; tick < 4; tick += 2) {
    const auto cache = Must(CheckpointCache::Open(folder, env));
    cache->Put(1, tick, StateAt(tick, bytes));
    cache->Put(1, tick + 1, StateAt(tick + 1, bytes));
  }
}

// Returns how many are missing.
int ExpectTrueOrMissing(CheckpointCache& cache, size_t bytes) {
  int missing = 0;
  for (Tick tick = 0; tick < 4; ++tick) {
    const std::optional<Checkpoint> found = cache.Find(1, tick, tick);
    EXPECT_TRUE(!found || found->state == StateAt(tick, bytes)) << tick;
    if (!found) ++missing;
  }
  cache.Put(2, 0, StateAt(0, bytes));
  EXPECT_EQ(cache.List(2).size(), 1);
  return missing;
}

// The tables above are so small that opening reads them whole.
TEST(DamagedTableTest, IsNoticedWhenAnOpenCacheFirstReadsIt) {
  constexpr size_t kBytes = 100'000;
  Dice dice(1);
  for (const Harm harm : kHarms) {
    SCOPED_TRACE(static_cast<int>(harm));
    std::atomic<bool> reads_fail = false;
    FaultyDisk disk([&reads_fail](const DiskOperation& operation) {
      return reads_fail && operation.kind == DiskOperation::kRead
                 ? DiskFault::kError
                 : DiskFault::kNone;
    });
    const TempDir folder;
    FillCache(folder.path(), disk.env(), kBytes);
    const auto cache = Must(CheckpointCache::Open(folder.path(), disk.env()));
    for (const fs::path& file : SortedFiles(folder.path())) {
      if (file.extension() == ".sst") Inflict(harm, file, dice);
    }
    reads_fail = harm == Harm::kUnreadable;
    const int missing = ExpectTrueOrMissing(*cache, kBytes);
    // An open file outlives its name, and one byte may lie in a cached block.
    EXPECT_TRUE(missing > 0 || harm == Harm::kMissing ||
                harm == Harm::kFlipped);
  }
}

// Some bytes, such as a table's footer, are under no checksum.
TEST(DamagedCacheBytesTest, NoFlippedByteGivesAWrongStateOrACrash) {
  spdlog::set_level(spdlog::level::off);
  const int stride = NumberFromEnvironment("RETAKE_FAULT_STRIDE", 23);
  FaultyDisk disk;
  const TempDir original;
  constexpr size_t kBytes = 16;
  FillCache(original.path(), disk.env(), kBytes);
  int cases = 0;
  for (const fs::path& file : SortedFiles(original.path())) {
    // RocksDB writes these, and never reads them.
    if (file.filename().string().starts_with("OPTIONS")) continue;
    const std::string whole = Must(ReadFile(file));
    for (size_t place = 0; place < whole.size(); place += stride, ++cases) {
      SCOPED_TRACE(fmt::format("{} at {}", file.filename().string(), place));
      const TempDir copy;
      fs::copy(original.path(), copy.path());
      std::string bytes = whole;
      bytes[place] = static_cast<char>(~bytes[place]);
      Overwrite(copy.path() / file.filename(), bytes);
      ExpectTrueOrMissing(*Must(CheckpointCache::Open(copy.path(), disk.env())),
                          kBytes);
    }
  }
  fmt::print("flipped one at a time: {} bytes\n", cases);
}

}  // namespace
}  // namespace retake
