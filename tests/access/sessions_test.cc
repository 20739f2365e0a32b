#include <future>
#include <latch>
#include <list>
#include <optional>

#include "common/error_detail.h"
#include "retake/v1/sharing.pb.h"
#include "sim_server/rpc/server.h"
#include "sim_server/rts/rts_game.h"
#include "sim_server/session/api.h"
#include "sim_server/store/data_directory.h"
#include "tests/access/raw_call.h"
#include "tests/support/process.h"

namespace retake {
namespace {

using testing::ElementsAre;

// A server inside the test, which can so look at its store and threads.
class Sessions : public testing::Test {
 protected:
  Sessions() { OpenExample(route_); }

  static v1::Caller In(const std::string& session) {
    v1::Caller caller = RequestOf().caller();
    caller.set_session(session);
    return caller;
  }
  // Fails the test if the call fails.
  template <typename Reply = v1::SessionStatus,
            typename Request = v1::PlainRequest>
  Reply Call(const std::string& session, const std::string& method,
             const std::string& json = "{}") {
    auto request = RequestOf<Request>(json);
    *request.mutable_caller() = In(session);
    return Must(Invoke<Reply>(route_, method, request));
  }
  void Record(const std::string& session, int ticks) {
    EnterMode(route_, "paused", session);
    Call<v1::Progress, v1::RunRequest>(
        session, "Run", fmt::format(R"({{"ticks": {}}})", ticks));
  }
  std::vector<uint64_t> SegmentsOf(const std::string& session) {
    std::vector<uint64_t> ids;
    Must(Must(sessions_.Find(In(session)))->Do({}, [&ids](Workspace& space) {
      for (const auto& entry : space.timeline.segments().all())
        ids.push_back(entry.first);
      return absl::OkStatus();
    }));
    return ids;
  }
  absl::Status Delete(const std::string& json) {
    return Invoke<v1::SessionList>(route_, "DeleteSession",
                                   RequestOf<v1::DeleteSessionRequest>(json))
        .status();
  }

  TempDir folder_;
  std::unique_ptr<Game> game_ = rts::MakeGame();
  DataDirectory data_ = Must(DataDirectory::Open(folder_.path() / "data"));
  SessionRegistry sessions_{
      Always(*game_), *data_.work, *data_.checkpoints, {.auto_check = false}};
  rpc::AddressClaim claim_ =
      Must(rpc::AddressClaim::Make({.socket = folder_.path() / "s.sock"}));
  std::unique_ptr<rpc::Server> server_ = Must(
      rpc::Server::Start(claim_, sessions_, std::nullopt, {.max_queued = 2}));
  Route route_{server_->address().ToString()};
};

TEST_F(Sessions, ABusyOneFillsItsOwnQueueAndDelaysNoOther) {
  std::latch held(1);
  std::latch released(1);
  auto job = std::async(std::launch::async, [&] {
    return Must(sessions_.Find(In("main")))->Do({}, [&](Workspace&) {
      held.count_down();
      released.wait();
      return absl::OkStatus();
    });
  });
  held.wait();
  std::atomic<int> refused = 0;
  std::list<std::future<void>> calls;
  for (int i = 0; i < 5; ++i) {
    calls.push_back(std::async(std::launch::async, [&] {
      const absl::Status status = Invoke(route_, "GetStatus").status();
      if (DetailOf(status).limit().name() == "max-queued") ++refused;
    }));
  }
  EXPECT_NO_THROW({
    WaitUntil("three refusals", [&] { return refused == 3; });
    OpenExample(route_, "other");
    Record("other", 20);
    (Call<v1::SessionList, v1::CopySessionRequest>("other", "CopySession",
                                                   R"({"to": "third"})"));
    EXPECT_EQ(Call<v1::SessionList>("third", "DeleteSession").sessions_size(),
              2);
  });
  released.count_down();
  calls.clear();
  EXPECT_EQ(refused, 3);
  Must(Invoke(route_, "GetStatus"));
}

TEST_F(Sessions, ACopyHasTheSameTakesAndHistoryAndThenGoesItsOwnWay) {
  Record("main", 30);
  EnterMode(route_, "edit");
  Call<v1::TransactionResult, v1::Transaction>(
      "main", "Transact",
      R"({"edits": [{"set": {"path": "seed", "json": "77"}}]})");
  Call("main", "Accept");
  Record("main", 30);
  Call<v1::StorageReport>("main", "Prune");
  auto request = RequestOf<v1::CopySessionRequest>(
      R"({"caller": {"request_id": "once"}, "to": "copy"})");
  const auto list =
      Must(Invoke<v1::SessionList>(route_, "CopySession", request));
  ASSERT_EQ(list.sessions_size(), 2);
  EXPECT_EQ(list.sessions(0).name(), "copy");
  EXPECT_EQ(list.sessions(0).scenario(), list.sessions(1).scenario());
  EXPECT_NE(list.sessions(0).scenario(), "");
  EXPECT_EQ(list.sessions(0).mode(), v1::MODE_PAUSED);
  EXPECT_TRUE(list.sessions(0).dirty());

  for (const char* method : {"ListTakes", "GetHistory", "ListChanges"}) {
    const auto ask = [&](const std::string& session) {
      v1::PlainRequest plain;
      *plain.mutable_caller() = In(session);
      return Must(RawCall(route_, method, plain.SerializeAsString()).Finish());
    };
    EXPECT_NE(ask("main"), "") << method;
    EXPECT_EQ(ask("copy"), ask("main")) << method;
  }
  const std::vector<uint64_t> originals = SegmentsOf("main");
  ASSERT_EQ(SegmentsOf("copy").size(), originals.size());
  size_t checkpoints = 0;
  for (const uint64_t id : SegmentsOf("copy")) {
    EXPECT_EQ(std::ranges::count(originals, id), 0);
    checkpoints += data_.checkpoints->List(id).size();
  }
  EXPECT_GT(checkpoints, 0U);

  const auto hash_at_45 = [&](const std::string& session) {
    return Call<v1::Snapshot, v1::SeekRequest>(session, "Seek",
                                               R"({"tick": 45})")
        .status()
        .hash();
  };
  Record("copy", 10);
  Must(Invoke<v1::SessionList>(route_, "CopySession", request));
  request.mutable_caller()->set_request_id("twice");
  EXPECT_THAT(Invoke(route_, "CopySession", request),
              FailsWith(absl::StatusCode::kFailedPrecondition, "already"));
  EXPECT_EQ(Call("main", "GetStatus").end_tick(), 60U);
  const uint64_t hash = hash_at_45("main");
  Must(Delete(R"({"force": true})"));
  EXPECT_EQ(Call("copy", "GetStatus").end_tick(), 70U);
  EXPECT_EQ(hash_at_45("copy"), hash);
}

TEST_F(Sessions, DeletingIsRefusedWhileSomebodyWouldLoseByIt) {
  const auto refused = [](const std::string& text) {
    return FailsWith(absl::StatusCode::kFailedPrecondition, text);
  };
  RawCall watch(
      route_, "Watch",
      RequestOf(R"({"caller": {"user": "bob"}})").SerializeAsString());
  ASSERT_TRUE(watch.Read());
  WaitUntil("bob to be listed", [&] {
    return std::ranges::count(Must(sessions_.List()).sessions(0).users(),
                              "bob") == 1;
  });
  EXPECT_THAT(Delete("{}"), refused("watched by 'bob'"));
  Must(Invoke<v1::TransactionResult>(route_, "Transact", Renaming("unsaved")));
  EXPECT_THAT(Delete("{}"), refused("unsaved work"));
  Must(Delete(R"({"force": true})"));
  EXPECT_THAT(watch.Finish(),
              FailsWith(absl::StatusCode::kNotFound, "has been deleted"));
  EXPECT_THAT(Delete("{}"), FailsWith(absl::StatusCode::kNotFound, "main"));
}

TEST_F(Sessions, ADeletedOneLeavesNothingThatReachesItsSuccessor) {
  Record("main", 100);
  ASSERT_GT(data_.checkpoints->StoredBytes(), 0U);
  const std::shared_ptr<Session> old = Must(sessions_.Find(In("main")));
  v1::Transaction stale = Renaming("stale");
  stale.mutable_caller()->set_epoch(Call("main", "GetStatus").epoch());
  const std::string deletion =
      R"({"caller": {"request_id": "once"}, "force": true})";
  Must(Delete(deletion));
  EXPECT_EQ(data_.checkpoints->StoredBytes(), 0U);
  std::vector<std::string> keys;
  Must(data_.work->Scan("", [&keys](std::string_view key, std::string_view) {
    keys.emplace_back(key);
    return absl::OkStatus();
  }));
  EXPECT_THAT(keys, ElementsAre(testing::StartsWith("deleted/main/")));

  OpenExample(route_);
  Must(Delete(deletion));
  EXPECT_TRUE(absl::IsNotFound(api::Transact(*old, stale).status()));
  EXPECT_EQ(
      DetailOf(Invoke(route_, "Transact", stale).status()).current_epoch(),
      stale.caller().epoch() + 1);
}

TEST_F(Sessions, AnEditThatRacesADeletionIsKeptOrRefusedButNeverLost) {
  for (int round = 0; round < 12; ++round) {
    const std::shared_ptr<Session> session = Must(sessions_.Find(In("main")));
    auto deletion = std::async(std::launch::async, [this] {
      return sessions_.Delete(RequestOf<v1::DeleteSessionRequest>());
    });
    std::this_thread::sleep_for(std::chrono::microseconds(round * 50));
    const bool edited = api::Transact(*session, Renaming("racing")).ok();
    EXPECT_NE(deletion.get().ok(), edited);
    if (edited) Must(Delete(R"({"force": true})"));
    OpenExample(route_);
  }
}

TEST_F(Sessions, ADamagedOneCanBeDeletedByForce) {
  WriteBatch rubbish;
  rubbish.Put("names/bad", "");
  rubbish.Put("s/bad/session", "\xff\xff");
  Must(data_.work->Write(rubbish, Durability::kLogged));
  EXPECT_EQ(Must(sessions_.List()).sessions_size(), 2);
  EXPECT_FALSE(Delete(R"({"caller": {"session": "bad"}})").ok());
  Must(Delete(R"({"caller": {"session": "bad"}, "force": true})"));
  EXPECT_EQ(Must(sessions_.List()).sessions_size(), 1);
}

}  // namespace
}  // namespace retake
