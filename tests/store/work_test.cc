#include <gmock/gmock.h>

#include <algorithm>
#include <atomic>
#include <fstream>
#include <map>
#include <set>

#include "common/files.h"
#include "common/status.h"
#include "sim_server/store/data_directory.h"
#include "tests/store/faulty_disk.h"
#include "tests/support/status_matchers.h"
#include "tests/support/temp_dir.h"

namespace retake {
namespace {

namespace fs = std::filesystem;
using absl::StatusCode;
using Rows = std::map<std::string, std::string>;

Rows RowsOf(WorkStore& store, std::string_view prefix = "") {
  Rows rows;
  Must(store.Scan(prefix, [&](std::string_view key, std::string_view value) {
    rows.emplace(key, value);
    return absl::OkStatus();
  }));
  return rows;
}

absl::Status PutRows(WorkStore& store, const Rows& rows,
                     Durability durability = Durability::kSynced) {
  WriteBatch batch;
  for (const auto& [key, value] : rows) batch.Put(key, value);
  return store.Write(batch, durability);
}

class WorkStoreTest : public testing::Test {
 protected:
  void Reopen() {
    store.reset();
    store = Must(WorkStore::Open(folder.path(), disk.env()));
  }
  void SetUp() override { Reopen(); }

  TempDir folder;
  FaultyDisk disk;
  std::unique_ptr<WorkStore> store;
};

TEST_F(WorkStoreTest, AppliesABatchInOrderAndKeepsIt) {
  Must(PutRows(*store,
               {{"a", "1"}, {"b\xff", "2"}, {"b\xff\xff", "3"}, {"c", "4"}}));
  WriteBatch batch;
  batch.Put("b\xff-early", "5");
  batch.DeletePrefix("b\xff");
  batch.Put("b\xff-late", "6");
  batch.Delete("a");
  Must(store->Write(batch, Durability::kLogged));
  Reopen();
  EXPECT_EQ(RowsOf(*store), (Rows{{"b\xff-late", "6"}, {"c", "4"}}));
  EXPECT_EQ(Must(store->Get("c")), "4");
  EXPECT_EQ(Must(store->Get("a")), std::nullopt);
}

TEST_F(WorkStoreTest, ScansOnlyThePrefixAndStopsAtAnError) {
  Must(PutRows(*store,
               {{"a", ""}, {"b", ""}, {"b1", ""}, {"c", ""}, {"\xff", ""}}));
  EXPECT_EQ(RowsOf(*store, "b"), (Rows{{"b", ""}, {"b1", ""}}));
  EXPECT_EQ(RowsOf(*store, "\xff"), (Rows{{"\xff", ""}}));
  EXPECT_THAT(
      store->Scan("b", [](auto key, auto) { return BadInput("at {}.", key); }),
      IsBadInput("at b."));
}

TEST_F(WorkStoreTest, RefusesToDeleteEverything) {
  Must(PutRows(*store, {{"a", "1"}}));
  WriteBatch batch;
  batch.DeletePrefix("");
  EXPECT_THAT(store->Write(batch, Durability::kSynced),
              FailsWith(StatusCode::kInternal, "unbounded"));
  EXPECT_EQ(RowsOf(*store).size(), 1);
}

TEST_F(WorkStoreTest, AnEmptySyncedBatchSyncsTheLog) {
  const int before = disk.log_syncs;
  Must(PutRows(*store, {{"a", "1"}}, Durability::kLogged));
  EXPECT_EQ(disk.log_syncs, before);
  Must(store->Write({}, Durability::kSynced));
  EXPECT_EQ(disk.log_syncs, before + 1);
}

TEST_F(WorkStoreTest, ServesReadsOnAFullDiskAndWritesOnceItClears) {
  Must(PutRows(*store, {{"a", "1"}}, Durability::kLogged));
  disk.full = true;
  for (int attempt = 0; attempt < 2; ++attempt) {
    EXPECT_THAT(PutRows(*store, {{"b", "2"}}),
                FailsWith(StatusCode::kResourceExhausted, "the disk is full"));
    EXPECT_EQ(RowsOf(*store), (Rows{{"a", "1"}}));
  }
  disk.full = false;
  Must(PutRows(*store, {{"c", "3"}}));
  Reopen();
  EXPECT_EQ(RowsOf(*store), (Rows{{"a", "1"}, {"c", "3"}}));
}

TEST_F(WorkStoreTest, ARefusedWriteThatReachedTheLogDoesNotComeBack) {
  const Rows kept = {{"a", "1"}, {"b1", "2"}, {"b2", "3"}};
  Must(PutRows(*store, kept));
  WriteBatch batch;
  batch.Put("a", "changed");
  batch.DeletePrefix("b");
  batch.Put("new", "4");
  for (const bool write_again : {true, false}) {
    disk.syncs_fail = true;
    EXPECT_THAT(store->Write(batch, Durability::kSynced),
                FailsWith(StatusCode::kResourceExhausted, "sync failed"));
    disk.syncs_fail = false;
    write_again ? Must(store->Write({}, Durability::kSynced)) : Reopen();
    EXPECT_EQ(RowsOf(*store), kept);
  }
}

TEST_F(WorkStoreTest, RefusesToStartEmptyOverTablesThatLostTheirIndex) {
  Must(PutRows(*store, {{"a", "1"}}));
  Reopen();
  store.reset();
  fs::rename(folder.path() / "CURRENT", folder.path() / "kept");
  EXPECT_THAT(
      WorkStore::Open(folder.path()),
      FailsWith(
          StatusCode::kDataLoss,
          "CURRENT is missing); copy the data directory, and then restore"));
  fs::rename(folder.path() / "kept", folder.path() / "CURRENT");
  Reopen();
  EXPECT_EQ(Must(store->Get("a")), "1");
  EXPECT_FALSE(fs::exists(folder.path() / "LOG"));
}

TEST_F(WorkStoreTest, ReportsAnyDamageToATablesPropertiesWithoutACrash) {
  Must(PutRows(*store, {{"a", "1"}}));
  Reopen();
  store.reset();
  const fs::path table =
      std::ranges::find(
          fs::directory_iterator(folder.path()), fs::directory_iterator(),
          ".sst", [](const auto& entry) { return entry.path().extension(); })
          ->path();
  const std::string whole = Must(ReadFile(table));
  const size_t first = whole.find("rocksdb.block.based.table.index.type");
  ASSERT_NE(first, std::string::npos);
  for (size_t place = first - 3; place < first + 100; ++place) {
    std::string bytes = whole;
    bytes[place] = static_cast<char>(~bytes[place]);
    std::ofstream(table, std::ios::binary) << bytes;
    EXPECT_THAT(WorkStore::Open(folder.path(), disk.env()),
                FailsWith(StatusCode::kDataLoss, table.filename().string()))
        << place;
  }
  std::ofstream(table, std::ios::binary) << whole;
  Reopen();
  EXPECT_EQ(Must(store->Get("a")), "1");
}

TEST_F(WorkStoreTest, OpensOnAFullDiskAndWritesOnceItClears) {
  Must(PutRows(*store, {{"a", "1"}}));
  disk.full = true;
  Reopen();
  EXPECT_THAT(PutRows(*store, {{"b", "2"}}),
              FailsWith(StatusCode::kResourceExhausted, "the disk is full"));
  EXPECT_EQ(RowsOf(*store), (Rows{{"a", "1"}}));
  disk.full = false;
  Must(PutRows(*store, {{"c", "3"}}));
  Reopen();
  EXPECT_EQ(RowsOf(*store), (Rows{{"a", "1"}, {"c", "3"}}));
}

TEST(WorkRecoveryTest, HidesARefusedWriteWhileReopeningFails) {
  std::atomic<bool> failing = false;
  // There is room for the probe, but for nothing else.
  FaultyDisk disk([&failing](const DiskOperation& operation) {
    return failing && operation.kind == DiskOperation::kSync &&
                   !operation.path.ends_with("PROBE")
               ? DiskFault::kFull
               : DiskFault::kNone;
  });
  const TempDir folder;
  const auto store = Must(WorkStore::Open(folder.path(), disk.env()));
  const Rows kept = {{"a", "1"}, {"b1", "2"}, {"b2", "3"}, {"d", "4"}};
  Must(PutRows(*store, kept));
  WriteBatch batch;
  batch.Put("a", "changed");
  batch.DeletePrefix("b");
  batch.Put("c", "new");
  failing = true;
  for (int attempt = 0; attempt < 3; ++attempt) {
    EXPECT_THAT(store->Write(batch, Durability::kSynced),
                FailsWith(StatusCode::kResourceExhausted, "the disk is full"));
    EXPECT_EQ(RowsOf(*store), kept);
    EXPECT_EQ(RowsOf(*store, "b"), (Rows{{"b1", "2"}, {"b2", "3"}}));
    EXPECT_EQ(Must(store->Get("a")), "1");
    EXPECT_EQ(Must(store->Get("c")), std::nullopt);
  }
  failing = false;
  Must(store->Write({}, Durability::kSynced));
  EXPECT_EQ(RowsOf(*store), kept);
}

// Three synced writes and one that is not, all still in the log.
class DamagedLogTest : public WorkStoreTest {
 protected:
  void SetUp() override {
    Reopen();
    Must(PutRows(*store, {{"a", "first"}}));
    Must(PutRows(*store, {{"b", "second"}}));
    Must(PutRows(*store, {{"c", "third"}}));
    Must(PutRows(*store, {{"d", "unsynced"}}, Durability::kLogged));
    fs::copy(folder.path(), killed.path());
  }

  static fs::path LogIn(const TempDir& database) {
    for (const auto& file : fs::directory_iterator(database.path())) {
      if (file.path().extension() == ".log") return file;
    }
    throw std::runtime_error("there is no log");
  }
  static void Spoil(const TempDir& database, const std::string& value) {
    std::string bytes = Must(ReadFile(LogIn(database)));
    bytes.at(bytes.find(value)) = '?';
    std::ofstream(LogIn(database)) << bytes;
  }
  static Rows FilesIn(const TempDir& database) {
    Rows files;
    for (const auto& file : fs::directory_iterator(database.path())) {
      files[file.path()] = Must(ReadFile(file));
    }
    return files;
  }
  void ExpectReportedAndKept(const std::string& loss) const {
    const Rows before = FilesIn(killed);
    EXPECT_THAT(WorkStore::Open(killed.path()),
                FailsWith(StatusCode::kDataLoss, loss));
    EXPECT_EQ(FilesIn(killed), before);
  }

  // What a kill would have left.
  TempDir killed;
};

TEST_F(DamagedLogTest, DamageInTheMiddleIsReportedUntilItIsAccepted) {
  Spoil(killed, "second");
  ExpectReportedAndKept("the last 2 of its 3 acknowledged writes");
  fs::remove(killed.path() / "SYNCED");
  EXPECT_EQ(RowsOf(*Must(WorkStore::Open(killed.path()))),
            (Rows{{"a", "first"}}));
}

TEST_F(DamagedLogTest, DamageToTheLastSyncedWriteIsReported) {
  Spoil(killed, "third");
  ExpectReportedAndKept("the last 1 of its 3");
}

TEST_F(DamagedLogTest, AMissingLogIsReported) {
  fs::remove(LogIn(killed));
  ExpectReportedAndKept("the last 3 of its 3");
}

TEST_F(DamagedLogTest, ATornTailIsNoDamage) {
  Spoil(killed, "unsynced");
  EXPECT_EQ(RowsOf(*Must(WorkStore::Open(killed.path()))).size(), 3);
}

TEST_F(DamagedLogTest, ADamagedMarkRaisesNoAlarm) {
  std::string mark = Must(ReadFile(killed.path() / "SYNCED"));
  ASSERT_THAT(mark, testing::StartsWith("retake-synced 1 0000000000000003 "));
  mark[20] = '9';
  Must(WriteFile(killed.path() / "SYNCED", mark));
  EXPECT_EQ(RowsOf(*Must(WorkStore::Open(killed.path()))).size(), 4);
}

TEST_F(DamagedLogTest, ARunningServerKeepsWhatTheLogHasLost) {
  disk.full = true;
  EXPECT_FALSE(PutRows(*store, {{"e", "refused"}}).ok());
  disk.full = false;
  Spoil(folder, "second");
  EXPECT_THAT(PutRows(*store, {{"e", "refused"}}),
              FailsWith(StatusCode::kDataLoss, "retake server backup"));
  EXPECT_EQ(RowsOf(*store).size(), 4);
}

TEST_F(DamagedLogTest, AManifestThatHasLostATableIsReported) {
  Reopen();
  Must(PutRows(*store, {{"e", "after the table"}}));
  int cuts = 0;
  for (const auto& file : fs::directory_iterator(folder.path())) {
    const fs::path name = file.path().filename();
    if (!name.string().starts_with("MANIFEST")) continue;
    for (uintmax_t size = 0; size < file.file_size(); size += 5, ++cuts) {
      const TempDir copy;
      fs::copy(folder.path(), copy.path());
      fs::resize_file(copy.path() / name, size);
      const auto opened = WorkStore::Open(copy.path(), disk.env());
      EXPECT_TRUE(!opened.ok() || RowsOf(**opened).size() == 5) << size;
    }
  }
  EXPECT_GT(cuts, 0);
}

TEST_F(DamagedLogTest, ALogThatSkipsWritesIsReported) {
  Reopen();
  Must(PutRows(*store, {{"e", "in the next log"}}));
  fs::remove(LogIn(killed));
  fs::copy(LogIn(folder), killed.path());
  fs::copy(folder.path() / "SYNCED", killed.path(),
           fs::copy_options::overwrite_existing);
  ExpectReportedAndKept("the last 5 of its 5");
}

TEST(WorkRecoveryTest, KeepsNothingThatFollowsLostWrites) {
  // With no table, the old log stays beside the new one.
  FaultyDisk disk([](const DiskOperation& operation) {
    return operation.path.ends_with(".sst") ? DiskFault::kError
                                            : DiskFault::kNone;
  });
  const TempDir folder;
  std::set<fs::path> logs;
  uintmax_t synced_bytes = 0;
  const auto find_logs = [&] {
    for (const auto& file : fs::directory_iterator(folder.path())) {
      if (file.path().extension() == ".log") logs.insert(file);
    }
  };
  {
    const auto store = Must(WorkStore::Open(folder.path(), disk.env()));
    Must(PutRows(*store, {{"a", "1"}}));
    find_logs();
    synced_bytes = fs::file_size(*logs.begin());
    Must(PutRows(*store, {{"b", std::string(5 << 20, 'b')}},
                 Durability::kLogged));
    Must(PutRows(*store, {{"c", "3"}}, Durability::kLogged));
  }
  find_logs();
  ASSERT_GE(logs.size(), 2);
  fs::resize_file(*logs.begin(), synced_bytes);
  for (int start = 0; start < 2; ++start) {
    EXPECT_EQ(RowsOf(*Must(WorkStore::Open(folder.path()))),
              (Rows{{"a", "1"}}));
  }
}

TEST_F(WorkStoreTest, RaisesNoAlarmWhenTheLastWritesLeaveNothing) {
  for (int life = 0; life < 12; ++life) {
    WriteBatch batch;
    batch.Put("a", "1");
    life % 2 == 0 ? batch.Delete("a") : batch.DeletePrefix("a");
    Must(store->Write(batch, Durability::kSynced));
    Reopen();
    Reopen();
  }
  EXPECT_THAT(RowsOf(*store), testing::IsEmpty());
}

TEST(DataDirectoryTest, IsCreatedPrivateAndVersioned) {
  const TempDir folder;
  const fs::path path = folder.path() / "new" / "data";
  Must(DataDirectory::Open(path));
  EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_all);
  EXPECT_EQ(Must(ReadFile(path / "FORMAT")), "retake-data 1\n");
}

TEST(DataDirectoryTest, NamesItsHolderUntilItIsReleased) {
  const TempDir folder;
  {
    const DataDirectory held = Must(DataDirectory::Open(folder.path()));
    EXPECT_THAT(
        DataDirectory::Open(folder.path()),
        testing::AllOf(FailsWith(StatusCode::kFailedPrecondition, "in use"),
                       FailsWith(StatusCode::kFailedPrecondition,
                                 fmt::format("process {})", getpid()))));
  }
  Must(DataDirectory::Open(folder.path()));
}

TEST(DataDirectoryTest, AdoptsWhatAStartingOrKilledServerLeaves) {
  const TempDir folder;
  for (const char* name : {"server.log", "server.log.1", "server.sock.lock",
                           "data.lock", ".retake-0123456789abcdef"}) {
    Must(WriteFile(folder.path() / name, ""));
  }
  Must(DataDirectory::Open(folder.path()));
}

TEST(DataDirectoryTest, RefusesOtherFoldersAndLeavesThemAlone) {
  const TempDir folder;
  Must(WriteFile(folder.path() / "thesis.txt", "words"));
  EXPECT_THAT(DataDirectory::Open(folder.path()), IsBadInput("'thesis.txt'"));
  EXPECT_THAT(DataDirectory::Open(folder.path() / "thesis.txt"),
              IsBadInput("cannot use the data directory"));
  Must(WriteFile(folder.path() / "FORMAT", "A4\n"));
  EXPECT_THAT(DataDirectory::Open(folder.path()), IsBadInput("not Retake's"));
  Must(WriteFile(folder.path() / "FORMAT", "retake-data 2\n"));
  EXPECT_THAT(DataDirectory::Open(folder.path()), IsBadInput("a newer Retake"));
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
}

TEST(DataDirectoryTest, KeepsTheWorkWhenEveryCheckpointFileIsDamaged) {
  const TempDir folder;
  {
    const DataDirectory data = Must(DataDirectory::Open(folder.path()));
    Must(PutRows(*data.work, {{"a", "1"}}));
    data.checkpoints->Put(1, 0, "state");
  }
  for (const auto& file :
       fs::directory_iterator(folder.path() / "checkpoints")) {
    std::ofstream(file.path()) << "rubbish";
  }
  const DataDirectory data = Must(DataDirectory::Open(folder.path()));
  EXPECT_EQ(Must(data.work->Get("a")), "1");
  EXPECT_FALSE(data.checkpoints->Find(1, 0, 0));
  data.checkpoints->Put(1, 0, "state");
  EXPECT_EQ(data.checkpoints->List(1).size(), 1);
}

}  // namespace
}  // namespace retake
