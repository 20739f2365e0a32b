#include "sim_server/store/backup.h"

#include <atomic>
#include <csignal>
#include <filesystem>
#include <future>
#include <map>
#include <random>
#include <set>
#include <thread>

#include "common/files.h"
#include "sim_server/store/data_directory.h"
#include "tests/operations/site.h"
#include "tests/store/faulty_disk.h"

namespace retake {
namespace {

using Records = std::map<std::string, std::string>;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kFixture =
    RETAKE_SOURCE_DIR "/tests/operations/data/version-1.backup";

Records RecordsOf(WorkStore& work) {
  Records records;
  Must(work.Scan("", [&](std::string_view key, std::string_view value) {
    records.emplace(key, value);
    return absl::OkStatus();
  }));
  return records;
}

std::set<std::string> NamesIn(const std::filesystem::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder))
    names.insert(entry.path().filename());
  return names;
}

// Over three blocks' worth, which does not compress.
void StoreNoise(WorkStore& work, uint32_t seed) {
  std::mt19937 random(seed);
  WriteBatch batch;
  for (int i = 0; i < 32; ++i) {
    std::string value(100'000, '\0');
    for (char& byte : value) byte = static_cast<char>(random());
    batch.Put(fmt::format("noise/{}", i), std::move(value));
  }
  Must(work.Write(batch, Durability::kLogged));
}

// Runs `meanwhile` on another thread, once the first records have been sent.
std::string BackupOf(
    WorkStore& work, const std::function<void()>& meanwhile = [] {}) {
  std::string file;
  int pieces = 0;
  Must(WriteBackup(work, [&](std::string_view bytes) {
    file += bytes;
    if (++pieces == 3) std::async(std::launch::async, meanwhile).get();
    return absl::OkStatus();
  }));
  return file;
}

absl::Status ReadBackup(std::string_view file, size_t piece = SIZE_MAX) {
  BackupReader reader;
  while (!file.empty()) {
    RETURN_IF_ERROR(reader.Feed(file.substr(0, piece)));
    file.remove_prefix(std::min(piece, file.size()));
  }
  return reader.Finish().status();
}

class Backup : public Site {
 protected:
  Finished Restore(std::string_view file, const std::string& data) const {
    return RunServer({"restore", std::string(file), "--data", File(data)});
  }

  static void Rename(const client::Client& session, int number) {
    v1::Transaction transaction;
    auto& set = *transaction.add_edits()->mutable_set();
    set.set_path("info.name");
    set.set_json(fmt::format("\"{}\"", number));
    Must(session.Transact(transaction));
  }
  static int NameOf(const client::Client& session) {
    return std::stoi(Must(session.Get("info.name")).substr(1));
  }
};

TEST_F(Backup, HoldsOneMomentWhateverIsWrittenMeanwhile) {
  const auto work = Must(WorkStore::Open(File("work")));
  StoreNoise(*work, 1);
  const Records before = RecordsOf(*work);
  Must(WriteFile(File("b"), BackupOf(*work, [&] { StoreNoise(*work, 2); })));
  ASSERT_FALSE(RecordsOf(*work) == before);

  EXPECT_EQ(Must(RestoreBackup(File("b"), File("new"))).records, before.size());
  EXPECT_TRUE(RecordsOf(*Must(DataDirectory::Open(File("new"))).work) ==
              before);
}

TEST_F(Backup, OutlastsADiskFaultWithoutHangingWriters) {
  FaultyDisk disk;
  const auto work = Must(WorkStore::Open(File("work"), disk.env()));
  StoreNoise(*work, 1);
  WriteBatch batch;
  batch.Put("key", "value");
  disk.full = true;
  ASSERT_FALSE(work->Write(batch, Durability::kSynced).ok());
  disk.full = false;
  Must(ReadBackup(BackupOf(*work, [&] {
    EXPECT_THAT(work->Write(batch, Durability::kSynced),
                FailsWith(absl::StatusCode::kResourceExhausted, "backup"));
  })));
  Must(work->Write(batch, Durability::kSynced));
}

TEST_F(Backup, EveryCutAndEveryFlippedByteIsRefused) {
  const auto work = Must(WorkStore::Open(File("work")));
  WriteBatch batch;
  batch.Put("key", "value");
  batch.Put("empty", "");
  Must(work->Write(batch, Durability::kLogged));
  const std::string file = BackupOf(*work);
  Must(ReadBackup(file, /*piece=*/1));
  for (size_t i = 1; i < file.size(); ++i) {
    EXPECT_THAT(ReadBackup(file.substr(0, i)),
                FailsWith(absl::StatusCode::kDataLoss, "cut off"));
    std::string flipped = file;
    flipped[i] ^= 1;
    EXPECT_THAT(
        MessageOf(ReadBackup(flipped)),
        HasSubstr(i < file.find('1') ? "not a backup" : "damaged at byte"));
  }
  EXPECT_THAT(ReadBackup(""), IsBadInput("empty"));
  EXPECT_THAT(ReadBackup("retake-backup 2\n"), IsBadInput("newer Retake"));
  EXPECT_THAT(MessageOf(ReadBackup(file + file)), HasSubstr("follows its end"));
}

TEST_F(Backup, OfALiveServerRestoresAllThatWasAcknowledged) {
  const ServerProcess server(Serving("live"));
  RecordTake(server);
  const auto main = Connect(server);
  const uint64_t hash = Must(main.Seek(25)).status().hash();
  Must(main.SetMode(v1::MODE_EDIT));
  Must(main.CopySession("main", "second"));
  const auto second = Connect(server, "second");
  std::atomic<int> done = 0;
  std::jthread writer([&](const std::stop_token& stop) {
    for (; !stop.stop_requested(); ++done) {
      Rename(main, done + 1);
      Rename(second, done + 1);
    }
  });
  WaitUntil("some edits", [&] { return done > 2; });
  const int acknowledged = done;
  ASSERT_EQ(Retake(server, {"server", "backup", File("b")}).exit_code, 0);
  writer = {};
  EXPECT_EQ(std::filesystem::status(File("b")).permissions(),
            static_cast<std::filesystem::perms>(0600));

  ASSERT_EQ(Restore(File("b"), "new").exit_code, 0);
  const ServerProcess restored(Serving("new"));
  const auto copy = Connect(restored);
  const int name = NameOf(copy);
  EXPECT_GE(name, acknowledged);
  EXPECT_THAT(NameOf(Connect(restored, "second")),
              testing::AnyOf(name, name - 1));
  EXPECT_EQ(Must(copy.Seek(25)).status().hash(), hash);
  Must(copy.Undo());
  EXPECT_EQ(NameOf(copy), name - 1);
}

TEST_F(Backup, ThatFailsLeavesTheOlderOneAlone) {
  const ServerProcess server(Serving("live"));
  std::filesystem::create_directory(File("backups"));
  const std::string file = File("backups/b");
  const std::string older = Must(ReadFile(kFixture));
  Must(WriteFile(file, older));

  EXPECT_THAT(Retake(server, {"server", "backup", file}),
              FailsSaying(3, "holds no work"));
  RecordTake(server);
  EXPECT_THAT(Process({"/bin/sh", "-c", R"(trap '' XFSZ; ulimit -f 2; "$@")",
                       "-", BuiltProgram("retake"), "--server",
                       server.address(), "server", "backup", file})
                  .Wait(),
              FailsSaying(2, "no backup was made: cannot write"));
  const auto designer = Must(client::Client::Connect(
      {.address = server.address(), .role = v1::ROLE_DESIGNER}));
  EXPECT_THAT(designer.Backup(file),
              FailsWith(absl::StatusCode::kPermissionDenied, "admin"));
  EXPECT_TRUE(Must(ReadFile(file)) == older);
  EXPECT_THAT(NamesIn(File("backups")), ElementsAre("b"));
}

TEST_F(Backup, OfVersionOneIsRestoredOnlyWhereNothingIsLost) {
  ASSERT_EQ(
      RunServer({"access", "issue", "bob", "--data", File("data")}).exit_code,
      0);
  ServerProcess unused(Serving("data"));
  EXPECT_THAT(Restore(kFixture, "data"), FailsSaying(3, "in use"));
  unused.Signal(SIGTERM);
  unused.Wait();
  EXPECT_THAT(Restore(kFixture, "data").out, HasSubstr("Restored"));
  EXPECT_THAT(NamesIn(File("data")),
              ElementsAre("FORMAT", "access", "data.lock", "work"));
  EXPECT_THAT(Restore(kFixture, "data"), FailsSaying(3, "holds work"));
  EXPECT_THAT(Restore(kFixture, "data/work"), FailsSaying(2, "other files"));

  const ServerProcess server(Serving("data"));
  EXPECT_EQ(Must(Connect(server).Get("info.name")), "\"Kept safe\"");
  EXPECT_EQ(Must(Connect(server).GetStatus()).end_tick(), 30);
}

TEST_F(Backup, ARestoreThatFailsLeavesNothingHalfMade) {
  const std::string whole = Must(ReadFile(kFixture));
  Must(WriteFile(File("cut"), whole.substr(0, whole.size() - 1)));
  EXPECT_THAT(Restore(File("cut"), "data"), FailsSaying(2, "cut off"));
  EXPECT_THAT(RunServer({"restore", "--check", File("cut")}),
              FailsSaying(2, "cut off"));
  EXPECT_FALSE(std::filesystem::exists(File("data")));

  FaultyDisk disk;
  const auto fill = [&disk](WorkStore& work) {
    StoreNoise(work, 1);
    disk.syncs_fail = true;
    return work.Write({}, Durability::kSynced);
  };
  EXPECT_THAT(DataDirectory::Populate(File("data"), fill, disk.env()),
              FailsWith(absl::StatusCode::kResourceExhausted, "disk failed"));
  EXPECT_THAT(NamesIn(File("data")), ElementsAre("FORMAT", "data.lock"));
}

}  // namespace
}  // namespace retake
