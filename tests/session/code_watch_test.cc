// A session that meets other code than that which made its states.
#include "tests/session/rig.h"

namespace retake {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class OtherCode : public testing::Test {
 protected:
  OtherCode() {
    rig_.Mode(v1::MODE_PAUSED);
    rig_.Charge();
    rig_.Run(40);
    rig_.Mode(v1::MODE_EDIT);
    Must(rig_.Set("templates.spearman.speed", "2"));
    Must(api::Accept(rig_.session(), rig_.Ask()));
    accepted_ = rig_.Ranges();
    rig_.Seek(0);
    rig_.RestartAndRedescribe().set_build("another");
  }

  Rig rig_;
  std::string accepted_;
};

TEST_F(OtherCode, IsNotBlamedForAFailingDisk) {
  ASSERT_THAT(accepted_, HasSubstr("acceptable"));
  rig_.store().unreadable = "/hashes/";
  EXPECT_THAT(
      api::GetStatus(rig_.session(), rig_.Ask()),
      FailsWith(absl::StatusCode::kResourceExhausted, "the disk failed"));
  rig_.store().unreadable = nullptr;
  EXPECT_EQ(rig_.Ranges(), accepted_);
  EXPECT_EQ(rig_.Status().notice(), "");
}

TEST_F(OtherCode, ProvesItselfOnceOnAFullDiskAndIsStoredWithTheNextChange) {
  rig_.store().full = true;
  EXPECT_EQ(rig_.Ranges(), accepted_);
  rig_.game().ticks_stepped = 0;
  EXPECT_EQ(rig_.Ranges(), accepted_);
  rig_.store().full = false;
  Must(rig_.Set("info.name", R"("Another")"));
  rig_.Restart();
  EXPECT_EQ(rig_.Ranges(), accepted_);
  EXPECT_EQ(rig_.game().ticks_stepped, 0);
}

TEST_F(OtherCode, LetsTheScenarioOutFromAFullDisk) {
  rig_.RestartAndRedescribe().mutable_rules()->set_version(999);
  rig_.store().full = true;
  EXPECT_FALSE(api::GetStatus(rig_.session(), rig_.Ask()).ok());
  EXPECT_THAT(Must(api::Save(rig_.session(), rig_.Ask())).content,
              HasSubstr("spearman"));
  EXPECT_THAT(rig_.Get("templates.spearman.speed"), testing::StartsWith("2"));
}

TEST_F(OtherCode, ThatFailsLosesTheStatesAndSaysWhy) {
  rig_.game().crash_tick = 20;
  EXPECT_THAT(rig_.Status().notice(), AllOf(HasSubstr("cannot be played again"),
                                            HasSubstr("no longer holds")));
  EXPECT_EQ(rig_.Ranges(), "valid 0-0, invalid 1-40");
}

}  // namespace
}  // namespace retake
