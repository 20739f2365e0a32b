#include <google/protobuf/util/message_differencer.h>

#include <atomic>
#include <fstream>
#include <future>
#include <map>
#include <mutex>
#include <random>
#include <thread>
#include <utility>

#include "tests/end_to_end/designer.h"
#include "tests/end_to_end/flaky_proxy.h"
#include "tests/end_to_end/studio.h"

namespace retake {
namespace {

using google::protobuf::util::MessageDifferencer;

constexpr Tick kTakeLength = 100;

// A client whose mirror follows the session on a thread of its own.
class Seat {
 public:
  Seat(const std::string& address, const std::string& user)
      : server_(Editor(address, user)) {
    Must(server_.GetStatus());
    follower_ =
        std::jthread([this](const std::stop_token& stop) { Follow(stop); });
  }

  const client::Client& server() const { return server_; }

  void AwaitPicture(const v1::Snapshot& wanted) {
    WaitUntil("a mirror to catch up", [&] {
      const std::lock_guard lock(mutex_);
      Must(end_);
      return shown_.status().revision() == wanted.status().revision() &&
             shown_.status().hash() == wanted.status().hash() &&
             MessageDifferencer::Equivalent(shown_.scene(), wanted.scene());
    });
  }

 private:
  void Follow(const std::stop_token& stop) {
    client::SnapshotMirror mirror = server_.Until(stop).Watch();
    for (absl::Status next; next.ok();) {
      next = mirror.Advance();
      const std::lock_guard lock(mutex_);
      end_ = next;
      *shown_.mutable_status() = mirror.status();
      *shown_.mutable_scene() = mirror.scene();
    }
  }

  client::Client server_;
  std::mutex mutex_;
  v1::Snapshot shown_;
  absl::Status end_;
  std::jthread follower_;
};

// Places to the east, in millimetres.
using Forest = std::map<EntityId, int32_t>;

// Works at random on trees of their own, and knows what has been acknowledged.
class Forester {
 public:
  Forester(std::string address, int number)
      : address_(std::move(address)),
        user_(fmt::format("user{}", number)),
        random_(number),
        seat_(std::make_unique<Seat>(address_, user_)) {}

  Seat& seat() { return *seat_; }
  const Forest& forest() const { return steps_.back(); }

  void Act() {
    const client::Client& server = seat_->server();
    const uint32_t choice = random_() % 10;
    if (std::exchange(detached_, choice == 8) && choice < 8)
      Must(server.SeekPrivately(std::nullopt));
    if (choice < 5) {
      Edit(choice < 3 || forest().empty());
    } else if (choice < 7 && steps_.size() > 1) {
      Must(server.Undo());
      steps_.pop_back();
    } else if (choice == 7) {
      Must(server.Seek(random_() % kTakeLength));
    } else if (choice == 8) {
      Must(server.SeekPrivately(random_() % kTakeLength));
    } else {
      Rejoin();
    }
  }

 private:
  void Edit(bool plant) {
    Forest after = forest();
    // No two edits choose the same place, so each changes something.
    const int32_t x = 40 + ++edits_;
    const double z = 40 + random_() % 150;
    if (plant) {
      after[Must(seat_->server().Transact(Only(AddTree(x, z)))).added(0)] =
          x * 1000;
    } else {
      Must(seat_->server().Transact(Only(MoveTo(after.begin()->first, x, z))));
      after.begin()->second = x * 1000;
    }
    steps_.push_back(after);
  }

  void Rejoin() {
    seat_ = nullptr;
    // A new client does not wait for a server that it has never heard from.
    WaitUntil("the server", [&] {
      try {
        seat_ = std::make_unique<Seat>(address_, user_);
      } catch (const std::runtime_error&) {
        return false;
      }
      return true;
    });
  }

  std::string address_;
  std::string user_;
  std::mt19937 random_;
  std::unique_ptr<Seat> seat_;
  std::vector<Forest> steps_ = {{}};
  int edits_ = 0;
  bool detached_ = false;
};

Forest ForestOf(const v1::Scene& scene) {
  Forest forest;
  const v1::ObjectColumns& entities = scene.entities();
  for (int i = 0; i < entities.id_size(); ++i) {
    if (entities.player(i) == 0) forest[entities.id(i)] = entities.x(i);
  }
  return forest;
}

int64_t ResidentKibibytes(pid_t process) {
  std::ifstream status(fmt::format("/proc/{}/status", process));
  for (std::string word; status >> word;) {
    if (int64_t size = 0; word == "RssAnon:" && status >> size) return size;
  }
  throw std::runtime_error("the kernel reports no memory");
}

using Crowd = Studio;

TEST_F(Crowd, EightClientsAgreeAndLoseNothingThoughTheServerIsKilled) {
  constexpr int kClients = 8;
  constexpr int kActions = 60;
  StartDuel();
  Json({"mode", "paused"});
  Json({"order", "move", "--player", "1", "--entities", "west", "--to",
        "20,200"});
  Json({"run", std::to_string(kTakeLength)});
  Json({"mode", "edit"});
  FlakyProxy network(Address());
  const client::Client referee = Editor(Address(), "referee");
  std::vector<Forester> crowd;
  crowd.reserve(kClients);
  for (int i = 0; i < kClients; ++i) crowd.emplace_back(network.address(), i);

  std::atomic<int> actions = 0;
  std::atomic<bool> failed = false;
  std::vector<std::future<void>> work;
  work.reserve(kClients);
  for (Forester& forester : crowd) {
    work.push_back(std::async(std::launch::async, [&] {
      try {
        for (int i = 0; i < kActions; ++i, ++actions) forester.Act();
      } catch (...) {
        failed = true;
        throw;
      }
    }));
  }
  for (const int fifth : {1, 2, 3, 4}) {
    WaitUntil("more work", [&] {
      return failed || actions >= kClients * kActions * fifth / 5;
    });
    // The server gets to make the changes that are under way, and nobody hears
    // of it.
    network.DropReplies();
    for (int i = 0; i < kClients; ++i) Must(referee.Lint());
    StopServer(fifth == 3 ? SIGTERM : SIGKILL);
    network.Cut();
    StartServer();
    network.Restore();
  }
  for (std::future<void>& done : work) done.get();

  const v1::Snapshot truth = Must(referee.GetSnapshot());
  const std::string scenario = Must(referee.Get(""));
  Forest acknowledged;
  for (Forester& forester : crowd) {
    acknowledged.insert(forester.forest().begin(), forester.forest().end());
    Must(forester.seat().server().SeekPrivately(std::nullopt));
    forester.seat().AwaitPicture(truth);
    EXPECT_TRUE(Must(forester.seat().server().Get("")) == scenario);
  }
  EXPECT_GT(acknowledged.size(), 40U);
  EXPECT_EQ(ForestOf(truth.scene()), acknowledged);
  Must(referee.SetMode(v1::MODE_DESIGN));
  EXPECT_EQ(ForestOf(Must(referee.GetSnapshot()).scene()), acknowledged);
}

TEST_F(Crowd, ThoseWhoJoinDuringEditsCatchUp) {
  StartDuel();
  const client::Client ann = Connect();
  std::atomic<int> planted = 0;
  auto planting = std::async(std::launch::async, [&] {
    for (; planted < 100; ++planted)
      Must(ann.Transact(Only(AddTree(40 + planted, 50))));
  });
  std::vector<std::unique_ptr<Seat>> seats;
  for (int trees = 10; trees < 100; trees += 20) {
    WaitUntil("more trees", [&] { return planted >= trees; });
    seats.push_back(std::make_unique<Seat>(Address(), "late"));
  }
  planting.get();
  const v1::Snapshot truth = Must(ann.GetSnapshot());
  EXPECT_EQ(ForestOf(truth.scene()).size(), 100U);
  for (const auto& seat : seats) seat->AwaitPicture(truth);
}

TEST_F(Crowd, AClientThatStopsReadingDelaysNobodyAndCostsNoMemory) {
  // Ticks 0 and 2 differ in most of the map, so each frame is about 200 KiB.
  Json({"new", "--tiles", "256"});
  Json({"mode", "paused"});
  Json({"run", "2"});
  Json({"mode", "edit"});
  Json({"terrain", "raise", "--by", "90", "--at", "512,512", "--radius", "500",
        "--now"});
  const client::Client ann = Editor(Address(), "ann");
  client::SnapshotMirror keen = ann.Watch();
  client::SnapshotMirror stalled = Editor(Address(), "bob").Watch();
  Must(stalled.Advance());
  const auto scrub = [&](int frames) {
    for (int i = 0; i < frames; ++i) {
      const Tick tick = i % 2 * 2;
      Must(ann.Seek(tick));
      AdvanceUntil(keen, [&] {
        return keen.has_scene() && keen.status().tick() == tick;
      });
    }
    return ResidentKibibytes(ListenerAt(Address()));
  };
  const int64_t before = scrub(60);
  const int64_t growth = scrub(240) - before;
  RecordProperty("growth_kib", static_cast<int>(growth));
#ifndef __SANITIZE_ADDRESS__  // It holds freed memory back.
  EXPECT_LT(growth, 16 << 10);
#endif

  const uint64_t revision =
      Must(ann.Transact(Only(AddTree(9, 9)))).status().revision();
  int frames = 0;
  AdvanceUntil(stalled, [&] {
    ++frames;
    return stalled.status().revision() == revision;
  });
  EXPECT_LT(frames, 150);
  EXPECT_TRUE(MessageDifferencer::Equivalent(stalled.scene(),
                                             Must(ann.GetSnapshot()).scene()));
}

}  // namespace
}  // namespace retake
