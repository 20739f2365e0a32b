#include <future>
#include <optional>

#include "common/error_detail.h"
#include "editor_client/client/interaction.h"
#include "tests/end_to_end/designer.h"
#include "tests/end_to_end/flaky_proxy.h"
#include "tests/end_to_end/studio.h"

namespace retake {
namespace {

using absl::StatusCode;
using SceneChange = client::SnapshotMirror::SceneChange;

class ClientLibrary : public Studio {
 protected:
  ClientLibrary() {
    StartDuel();
    Must(ann_.GetStatus());
  }

  int Entities() const {
    return Must(bob_.GetSnapshot()).scene().entities().id_size();
  }
  EntityId West() const { return Must(bob_.Resolve(Words{"west"})).front(); }

  // Cuts Ann off after the server has done what `call` asks, and before she
  // hears of it.
  template <typename Call>
  auto LoseTheReply(Call call, const std::function<bool()>& done) {
    proxy_.DropReplies();
    auto reply = std::async(std::launch::async, call);
    WaitUntil("the server to do it", done);
    proxy_.Cut();
    return reply;
  }

  FlakyProxy proxy_{Address()};
  client::Client ann_ = Editor(proxy_.address(), "ann");
  client::Client bob_ = Editor(Address(), "bob");
};

TEST_F(ClientLibrary, ARetryWhoseFirstReplyWasLostAppliesOnce) {
  auto added =
      LoseTheReply([&] { return ann_.Transact(Only(AddTree(50, 50))); },
                   [&] { return Entities() == 3; });
  proxy_.Restore();
  const EntityId tree = Must(added.get()).added(0);
  EXPECT_THAT(Must(bob_.GetSnapshot()).scene().entities().id(),
              testing::Contains(tree));
  EXPECT_EQ(Entities(), 3);

  auto undone = LoseTheReply([&] { return ann_.Undo(); },
                             [&] { return Entities() == 2; });
  StopServer(SIGKILL);
  StartServer();
  proxy_.Restore();
  Must(undone.get());
  EXPECT_EQ(Entities(), 2);
}

TEST_F(ClientLibrary, LongWorkAndFilesAreRetriedToo) {
  Must(ann_.SetMode(v1::MODE_PAUSED));
  auto ran =
      LoseTheReply([&] { return ann_.Run(3000); },
                   [&] { return Must(bob_.GetStatus()).end_tick() > 0; });
  proxy_.Restore();
  EXPECT_EQ(Must(ran.get()).end_tick(), 3000U);

  const size_t sent = proxy_.Sent().size();
  auto saved = LoseTheReply([&] { return ann_.Save(); },
                            [&] { return proxy_.Sent().size() > sent; });
  proxy_.Restore();
  v1::OpenRequest open;
  open.set_content(Must(saved.get()).content);
  EXPECT_EQ(open.content(), Must(bob_.Save()).content);

  open.set_file_name("duel.json");
  open.set_force(true);
  const uint64_t epoch = Must(bob_.GetStatus()).epoch();
  auto opened =
      LoseTheReply([&] { return ann_.Open(open); },
                   [&] { return Must(bob_.GetStatus()).epoch() > epoch; });
  Must(bob_.Transact(Only(AddTree(50, 50))));
  proxy_.Restore();
  Must(opened.get());
  EXPECT_EQ(Entities(), 3);
}

TEST_F(ClientLibrary, SaysWhenTheOutcomeIsUnknownAndOnlyThen) {
  const client::Client hasty = ann_.WithPatience(std::chrono::milliseconds(50));
  const auto add = [&] { return hasty.Transact(Only(AddTree(50, 50))); };
  EXPECT_THAT(LoseTheReply(add, [&] { return Entities() == 3; }).get(),
              FailsWith(StatusCode::kUnavailable, "the outcome is unknown"));
  const absl::Status unsent = add().status();
  EXPECT_EQ(unsent.code(), StatusCode::kUnavailable);
  EXPECT_THAT(MessageOf(unsent), testing::Not(testing::HasSubstr("unknown")));
  proxy_.Restore();
  Must(add());
}

TEST_F(ClientLibrary, ClosingEndsCallsAndMirrorsThatWaitForTheServer) {
  client::SnapshotMirror mirror = ann_.Watch();
  Must(mirror.Advance());
  proxy_.Cut();
  AdvanceUntil(mirror, [&] { return !mirror.connected(); });
  std::stop_source stop;
  auto one = std::async(std::launch::async, [&] {
    return ann_.Until(stop.get_token()).GetStatus();
  });
  auto other = std::async(std::launch::async, [&] { return ann_.Undo(); });
  auto frame = std::async(std::launch::async, [&] { return mirror.Advance(); });
  const auto cancelled = FailsWith(StatusCode::kCancelled, "");
  stop.request_stop();
  EXPECT_THAT(one.get(), cancelled);
  ann_.Close();
  EXPECT_THAT(other.get(), cancelled);
  EXPECT_THAT(frame.get(), cancelled);
}

TEST_F(ClientLibrary, CallsPinnedToAnEpochAreRefusedAfterStop) {
  const client::Client pinned =
      ann_.InEpoch(Must(ann_.SetMode(v1::MODE_EDIT)).epoch());
  Must(pinned.Transact(Only(AddTree(50, 50))));
  const uint64_t epoch = Must(bob_.SetMode(v1::MODE_DESIGN)).epoch();
  EXPECT_EQ(
      DetailOf(pinned.Transact(Only(AddTree(60, 60))).status()).current_epoch(),
      epoch);
  EXPECT_EQ(Entities(), 3);
}

TEST_F(ClientLibrary, AMirrorResumesWithAWholeFrameAndBringsItsPresenceBack) {
  Must(ann_.SetMode(v1::MODE_PAUSED));
  Must(ann_.Run(50));
  client::SnapshotMirror mirror = ann_.Watch();
  Must(mirror.Advance());
  EXPECT_EQ(mirror.change(), SceneChange::kWhole);
  v1::Camera camera;
  camera.mutable_position()->set_y(40);
  camera.mutable_target()->set_x(12);
  Must(ann_.SetCamera(camera));
  Must(ann_.Select(std::vector{West()}));
  Must(ann_.SeekPrivately(20));
  const auto restart = [&] {
    StopServer(SIGKILL);
    AdvanceUntil(mirror, [&] { return !mirror.connected(); });
    EXPECT_TRUE(mirror.has_scene());
    StartServer();
  };

  restart();
  Must(mirror.Advance());
  EXPECT_TRUE(mirror.connected());
  EXPECT_EQ(mirror.change(), SceneChange::kWhole);
  v1::Member seen = Watcher(Must(bob_.GetStatus()), "ann");
  EXPECT_TRUE(seen.detached());
  EXPECT_EQ(seen.tick(), 20U);
  EXPECT_THAT(seen.selection(), testing::ElementsAre(West()));

  restart();
  Must(bob_.SetMode(v1::MODE_DESIGN));
  Must(bob_.SetMode(v1::MODE_PAUSED));
  Must(bob_.Run(50));
  Must(mirror.Advance());
  seen = Watcher(Must(bob_.GetStatus()), "ann");
  EXPECT_EQ(seen.camera().target().x(), 12);
  EXPECT_FALSE(seen.detached());
  EXPECT_TRUE(seen.selection().empty());
}

TEST_F(ClientLibrary, AMirrorSaysWhatAFrameChangedAndMayHaveNoScene) {
  client::SnapshotMirror mirror = bob_.Watch();
  client::SnapshotMirror blind = ann_.Watch(/*with_scenes=*/false);
  Must(mirror.Advance());
  Must(blind.Advance());
  EXPECT_FALSE(blind.has_scene());
  const EntityId tree = Must(ann_.Transact(Only(AddTree(50, 50)))).added(0);
  AdvanceUntil(mirror,
               [&] { return mirror.scene().entities().id_size() == 3; });
  EXPECT_EQ(mirror.change(), SceneChange::kDelta);
  EXPECT_THAT(mirror.delta().entities().changed().id(),
              testing::ElementsAre(tree));
}

TEST(Mirror, DropsItsSceneForAFrameWithoutAPicture) {
  struct Recovering : client::SnapshotStream {
    absl::StatusOr<News> Next() override {
      News news;
      if (frames++ == 0)
        news.frame.mutable_scene()->mutable_terrain()->set_tiles(4);
      return news;
    }
    void Cancel() override {}
    int frames = 0;
  };
  client::SnapshotMirror mirror(std::make_unique<Recovering>());
  Must(mirror.Advance());
  Must(mirror.Advance());
  EXPECT_FALSE(mirror.has_scene());
  EXPECT_FALSE(mirror.scene().has_terrain());
  EXPECT_EQ(mirror.change(), SceneChange::kWhole);
}

TEST_F(ClientLibrary, OthersSeeAStrokeLiveAndItIsOneUndoStep) {
  client::SnapshotMirror mirror = bob_.Watch();
  auto stroke = Must(client::Interaction::Begin(
      ann_, {.label = "plant", .heartbeat = std::chrono::milliseconds(5)}));
  Must(stroke.Replace(std::vector{AddTree(40, 40), AddTree(44, 40)}));
  Must(stroke.Replace(std::vector{AddTree(50, 50)}));
  Must(stroke.Append(std::vector{AddTree(60, 50)}));
  const size_t sent = proxy_.Sent().size();
  WaitUntil("a heartbeat", [&] {
    return proxy_.Sent().find(stroke.id(), sent) != std::string::npos;
  });
  AdvanceUntil(mirror,
               [&] { return mirror.scene().entities().id_size() == 4; });
  EXPECT_EQ(Entities(), 2);
  EXPECT_EQ(Must(stroke.Commit()).added_size(), 2);
  EXPECT_EQ(Must(ann_.Undo()).reverted(), "plant");
  EXPECT_EQ(Entities(), 2);
}

TEST_F(ClientLibrary, ADisconnectOrLettingGoCancelsAnInteraction) {
  client::SnapshotMirror own = ann_.Watch();
  client::SnapshotMirror mirror = bob_.Watch();
  Must(own.Advance());
  const auto await = [&](int entities) {
    AdvanceUntil(mirror, [&] {
      return mirror.scene().entities().id_size() == entities;
    });
  };
  std::optional drag = Must(client::Interaction::Begin(ann_));
  Must(drag->Replace(std::vector{AddTree(50, 50)}));
  await(3);
  drag.reset();
  EXPECT_EQ(Watcher(Must(bob_.GetStatus()), "ann").interaction(), "");
  await(2);

  drag = Must(client::Interaction::Begin(ann_));
  Must(drag->Replace(std::vector{AddTree(50, 50)}));
  await(3);
  proxy_.Cut();
  proxy_.Restore();
  await(2);
  EXPECT_EQ(DetailOf(drag->Commit().status()).ended_interaction(), drag->id());
  EXPECT_EQ(Entities(), 2);
}

TEST_F(ClientLibrary, ATokenNeverCrossesTcpInClear) {
  const auto server = Must(client::Client::Connect(
      {.address = proxy_.address(), .token = "~~secret~~"}));
  EXPECT_THAT(server.GetStatus(),
              FailsWith(StatusCode::kUnavailable, "does not use TLS"));
  EXPECT_THAT(proxy_.Sent(), testing::Not(testing::HasSubstr("authorization")));
  EXPECT_THAT(
      client::Client::Connect({.address = Address(), .token = "two\nlines"}),
      IsBadInput("not a token"));
}

}  // namespace
}  // namespace retake
