#include <QLineEdit>

#include "common/files.h"
#include "editor_client/model/editing.h"
#include "sim_server/rpc/server.h"
#include "sim_server/rts/rts_game.h"
#include "sim_server/store/data_directory.h"
#include "tests/editor/window_rig.h"

namespace retake {
namespace {

// The real server, in this process so that a step can be made to fail.
class FailingServer {
 protected:
  std::atomic<v1::TransitionStep> failing_ = v1::TRANSITION_STEP_UNSPECIFIED;
  TempDir folder_;
  std::string address_ = "unix:" + (folder_.path() / "server.sock").string();

 private:
  rpc::AddressClaim claim_ =
      Must(rpc::AddressClaim::Make(Must(ParseAddress(address_))));
  DataDirectory data_ = Must(DataDirectory::Open(folder_.path() / "data"));
  std::unique_ptr<Game> game_ = rts::MakeGame();
  SessionRegistry sessions_{
      Always(*game_),
      *data_.work,
      *data_.checkpoints,
      {.after_step = [this](const v1::Transition& transition) {
        return transition.step() == failing_ ? Internal("<i>planted</i>")
                                             : absl::OkStatus();
      }}};
  std::unique_ptr<rpc::Server> server_ =
      Must(rpc::Server::Start(claim_, sessions_, std::nullopt, {}));
};

class Failures : public testing::Test, public FailingServer, public Desk {
 protected:
  Failures() : Desk(address_, "ann") {
    ClickButton("river-crossing");
    AwaitMode(v1::MODE_DESIGN);
    model::Transact(editor(), "",
                    {model::SetEdit("info.name", R"("Unsaved")")});
    Settle();
  }

  void FailStop() {
    Press(Qt::Key_F5);
    AwaitMode(v1::MODE_PLAY);
    failing_ = v1::TRANSITION_STEP_BIND_LOOKS;
    Press(Qt::Key_F8);
    AwaitMode(v1::MODE_RECOVERY);
    failing_ = v1::TRANSITION_STEP_UNSPECIFIED;
  }
};

TEST_F(Failures, PlayThatFailsSaysWhyAndLeavesTheToolsInCharge) {
  failing_ = v1::TRANSITION_STEP_BUILD_WORLD;
  Press(Qt::Key_F5);
  Await("the banner", [this] { return Find("failure").isVisible(); });
  EXPECT_EQ(
      Find<QLabel>("failure").text(),
      "The test could not start while building the world: <i>planted</i>");
  AwaitMode(v1::MODE_DESIGN);
  EXPECT_EQ(editor().route.get(), v1::INPUT_ROUTE_TOOLS);
  EXPECT_TRUE(Enabled("edit.undo"));
}

TEST_F(Failures, RecoveryShowsNoSceneAndEachWayOutWorks) {
  FailStop();
  EXPECT_FALSE(viewport().isVisible());
  EXPECT_EQ(Find<QLabel>("recovery-cause").text(),
            "While binding looks: <i>planted</i>");
  Screenshot("recovery");
  const std::filesystem::path rescue = folder_.path() / "rescue.json";
  ClickButton("Save a rescue copy…");
  Dialog().findChild<QLineEdit*>("fileNameEdit")->setText(rescue.c_str());
  Press(Qt::Key_Return);
  Await("the copy", [&rescue] { return std::filesystem::exists(rescue); });
  EXPECT_THAT(Must(ReadFile(rescue)), testing::HasSubstr("Unsaved"));

  ClickButton("Try again");
  AwaitMode(v1::MODE_DESIGN);
  EXPECT_TRUE(viewport().isVisible());
  EXPECT_EQ(status().scenario(), "Unsaved");

  FailStop();
  ClickButton("Reload the last saved scenario");
  AwaitMode(v1::MODE_DESIGN);
  EXPECT_FALSE(status().dirty());
  EXPECT_NE(editor().session.scene(), nullptr);
}

}  // namespace
}  // namespace retake
