// Games that lack one of the optional abilities.
#include "tests/session/rig.h"

namespace retake {
namespace {

using testing::HasSubstr;

class WithoutPatch : public testing::Test {
 protected:
  WithoutPatch() {
    rig_.RestartAndRedescribe().mutable_abilities()->set_patches(false);
    rig_.Mode(v1::MODE_PAUSED);
    rig_.Charge();
    rig_.Run(400);
  }

  absl::Status RemoveEnemy() {
    rig_.Mode(v1::MODE_EDIT);
    return rig_.Edit(
        fmt::format(R"({{"remove": {{"id": "{}"}}}})", Hex(IdOfNamed("b0"))));
  }
  v1::ImpactReport Impact() {
    return Must(api::GetImpact(rig_.session(), rig_.Ask<v1::ImpactRequest>(),
                               nullptr))
        .impact()
        .takes(0);
  }

  Rig rig_;
};

TEST_F(WithoutPatch, AnEditResimulatesToThePlayheadAndUndoSimulatesNothing) {
  const uint64_t before = rig_.Seek(100).hash();
  Must(RemoveEnemy());
  EXPECT_EQ(rig_.Ranges(), "valid 0-100, invalid 101-400");
  EXPECT_EQ(rig_.Scene().entities().id_size(), 7);
  EXPECT_EQ(rig_.Seek(150).tick_status(), v1::TICK_STATUS_VALID);
  EXPECT_EQ(rig_.Ranges(), "valid 0-150, invalid 151-400");

  rig_.Undo();
  EXPECT_EQ(rig_.Ranges(), "valid 0-400");
  EXPECT_EQ(rig_.Seek(100).hash(), before);
}

TEST_F(WithoutPatch, TheImpactIsAgainstTheCourseBeforeTheEdit) {
  Must(RemoveEnemy());
  ASSERT_EQ(rig_.Ranges(), "valid 0-400");
  const v1::ImpactReport report = Impact();
  ASSERT_TRUE(report.has_first_difference());
  ASSERT_GT(report.changes_size(), 0);
  EXPECT_THAT(report.changes(0).text(), HasSubstr("player 2 loses 2 units"));
}

TEST_F(WithoutPatch, TheCheckMakesTheRestValid) {
  rig_.Seek(10);
  Must(RemoveEnemy());
  Impact();
  EXPECT_EQ(rig_.Ranges(), "valid 0-400");
}

TEST_F(WithoutPatch, APlayheadThatTheGameCannotReachGoesBack) {
  rig_.game().crash_tick = 70;
  Must(RemoveEnemy());
  const v1::SessionStatus status = rig_.Status();
  EXPECT_EQ(status.tick(), 70);
  EXPECT_EQ(status.tick_status(), v1::TICK_STATUS_VALID);
  EXPECT_THAT(status.notice(), HasSubstr("stopped at tick 70"));
  EXPECT_EQ(status.end_tick(), 400);
}

TEST(WithoutIntervene, ScopeNowIsRefused) {
  Rig rig;
  rig.RestartAndRedescribe().mutable_abilities()->set_intervenes(false);
  rig.Mode(v1::MODE_EDIT);
  EXPECT_THAT(rig.Edit(Hill(20), v1::SCOPE_NOW),
              IsRefusal("edit the scenario"));
  Must(rig.Edit(Hill(20)));
}

}  // namespace
}  // namespace retake
