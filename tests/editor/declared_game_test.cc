#include <filesystem>

#include "absl/strings/str_replace.h"
#include "common/files.h"
#include "tests/editor/forms_rig.h"

namespace retake {
namespace {

using ::testing::HasSubstr;

// The example tower defence, in a folder where a test can change its code.
class GameSources {
 protected:
  GameSources() {
    std::filesystem::copy(RETAKE_SOURCE_DIR "/docs/examples", sources_.path(),
                          std::filesystem::copy_options::recursive);
  }

  std::string Command() const {
    return fmt::format("env 'RETAKE_PROTO={}/proto' '{}'", RETAKE_SOURCE_DIR,
                       Source("run"));
  }
  void Rewrite(const std::string& file, const std::string& from,
               const std::string& to) const {
    std::string code = Must(ReadFile(Source(file)));
    ASSERT_GT(absl::StrReplaceAll({{from, to}}, &code), 0);
    Must(WriteFile(Source(file), code));
  }

 private:
  std::string Source(const std::string& file) const {
    return sources_.path() / "tower_defence" / file;
  }

  TempDir sources_;
};

class TowerDefence : public GameSources, public FormsRig {
 protected:
  TowerDefence() : FormsRig(Command()) {
    ClickButton("two-fords");
    AwaitMode(v1::MODE_DESIGN);
    Settle();
  }

  void Pause() {
    ClickButton("test.pause");
    AwaitMode(v1::MODE_PAUSED);
  }
  void Advance(const QString& command) {
    ClickButton(command);
    Calm();
  }
  void Build(const QString& tower, double x, double z) {
    ClickButton("order.build_tower." + tower);
    ClickGround(x, z);
    Advance("test.step");
  }
  QString Readout(const QString& label) {
    return Shown<QLabel>("readout." + label).text();
  }
  bool Offers(const QString& text) {
    return std::ranges::any_of(window().findChildren<QAbstractButton*>(),
                               [&text](const QAbstractButton* button) {
                                 return button->isVisible() &&
                                        button->text() == text;
                               });
  }
  void Reload() {
    window().shell().actions.Get("game.reload")->trigger();
    Calm();
  }
  std::string Said(const QString& banner) {
    return Shown<QLabel>(banner).text().toStdString();
  }
  void PoseForTheManual() {
    if (qEnvironmentVariableIsEmpty("RETAKE_SCREENSHOTS")) return;
    window().shell().actions.Get("view.smooth-edges")->trigger();
    const model::Camera::Pose before = editor().camera.pose();
    editor().camera.SetPose({{100, 0, 100}, 118, 20, 42});
    Screenshot("tower-defence");
    editor().camera.SetPose(before);
  }
};

TEST_F(TowerDefence, IsEditedAndPlayedThroughWhatItDeclares) {
  Page("Info");
  EXPECT_FALSE(Offers("Tech tree"));
  Enter("properties.gold", "600");
  Enter("properties.first_wave_seconds", "2");
  Screenshot("tower-defence-design");
  ClickButton("More…");
  EXPECT_TRUE(Offers("Tech tree"));
  ChooseTemplate("frost");
  ClickGround(114, 102);
  Calm();
  Panel("inspector");
  Enter("inspector.properties.level", "2");
  const EntityId hut = editor().selection.ids().at(0);
  EXPECT_EQ(Must(Other().Get("entities." + Hex(hut) + ".properties.level")),
            "2");

  Find<QLineEdit>("palette-search").clear();
  editor().selection.Set({});
  Pause();
  EXPECT_EQ(Readout("Gold"), "600");
  EXPECT_FALSE(Find("wood").isVisible());
  Build("catapult", 114, 90);
  Build("arrow_tower", 98, 94);
  Build("arrow_tower", 102, 122);
  EXPECT_EQ(Readout("Gold"), "390");
  EXPECT_FALSE(Offers("Upgrade"));
  ClickGround(114, 90);
  ClickButton("order.upgrade");
  Advance("test.step");
  EXPECT_EQ(Readout("Gold"), "280");
  EXPECT_FALSE(Enabled("order.attack-move"));
  ClickButton("order.next_wave");
  Advance("test.step");
  ClickButton("order.next_wave");
  Advance("test.step");
  EXPECT_EQ(Readout("Wave"), "2 of 10");
  Advance("test.run");
  Must(Other().Seek(205));
  editor().selection.Set({hut});
  Calm();
  PoseForTheManual();

  ClickButton("test.edit");
  AwaitMode(v1::MODE_EDIT);
  Enter("inspector.properties.level", "3");
  Await("the check",
        [this] { return status().check().has_first_difference(); });
  Screenshot("tower-defence-edit");
}

TEST_F(TowerDefence, AReloadSaysWhatNewCodeChangesAndACrashIsShown) {
  Pause();
  Build("arrow_tower", 114, 90);
  Rewrite("orders.py", "state.gold -= price", "state.gold -= 2 * price");
  Rewrite("catalogue.py", "ORDERS = [", "ORDERS = [Order(name='surrender'),");
  Rewrite("orders.py", "    name = order.custom.name\n",
          "    name = order.custom.name\n"
          "    if name == 'surrender': __import__('os')._exit(7)\n");
  Reload();
  EXPECT_THAT(Said("remark"), HasSubstr("1 take plays differently"));
  EXPECT_THAT(Said("impact-verdict"), HasSubstr("plays differently"));
  Screenshot("tower-defence-reload");

  ClickButton("order.surrender");
  ClickButton("test.play");
  Await("the news",
        [this] { return status().notice().find('7') != std::string::npos; });
  AwaitMode(v1::MODE_PAUSED);
  EXPECT_THAT(Said("notice"), HasSubstr("game exited with code 7"));
  Screenshot("tower-defence-crash");
}

}  // namespace
}  // namespace retake
