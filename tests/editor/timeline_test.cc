#include <QLineEdit>

#include "tests/editor/timeline_rig.h"

namespace retake {
namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::HasSubstr;

class Timeline : public TimelineRig {};

TEST_F(Timeline, ScrubbingFollowsThePointerAtOnceAndSendsOnlyTheNewestSeek) {
  SlowLink link(editor().remote);
  const auto seen = std::make_shared<std::vector<Tick>>();
  for (const Tick tick : {400, 300, 200}) {
    // With a key, a probe does not pin the seeks before it.
    editor().remote.SendNewest(
        fmt::format("probe {}", tick), [seen](const client::Client& server) {
          seen->push_back(Must(server.GetStatus()).tick());
          return absl::OkStatus();
        });
    Drag(Bar(), Bar().PixelOf(tick + 100), Bar().PixelOf(tick));
    EXPECT_EQ(Bar().chart().playhead, tick);
  }
  EXPECT_EQ(Find<QLineEdit>("timeline-time").text(), "0:20.0");
  link.Free();
  Settle();
  EXPECT_THAT(*seen, Each(kEnd));
  EXPECT_EQ(status().tick(), 200U);

  const auto move_to = [this](Tick tick) {
    const QPoint at = Bar().PixelOf(tick);
    QMouseEvent move(QEvent::MouseMove, at, Bar().mapToGlobal(at), Qt::NoButton,
                     Qt::LeftButton, {});
    QApplication::sendEvent(&Bar(), &move);
    Settle();
  };
  // A drag outlasts the pause that it causes, but no other change of mode.
  Press(Qt::Key_End);
  Press(Qt::Key_F5);
  AwaitMode(v1::MODE_PLAY);
  BeginDrag(Bar(), Bar().PixelOf(300), Bar().PixelOf(250));
  AwaitMode(v1::MODE_PAUSED);
  move_to(100);
  EXPECT_EQ(status().tick(), 100U);
  Press(Qt::Key_F7);
  AwaitMode(v1::MODE_EDIT);
  move_to(50);
  EXPECT_EQ(status().tick(), 100U);
  QTest::mouseRelease(&Bar(), Qt::LeftButton);
}

TEST_F(Timeline, TransportZoomAndMarkersAnswerToKeys) {
  Press(Qt::Key_Comma);
  Press(Qt::Key_Comma);
  Settle();
  EXPECT_EQ(status().tick(), kEnd - 2);
  Press(Qt::Key_J);
  AwaitMode(v1::MODE_PLAYBACK);
  Press(Qt::Key_J);
  Await("twice the speed", [this] { return status().pace().speed() == 2; });
  EXPECT_TRUE(status().pace().backwards());
  Press(Qt::Key_K);
  AwaitMode(v1::MODE_PAUSED);

  auto& time = Find<QLineEdit>("timeline-time");
  QTest::mouseClick(&time, Qt::LeftButton);
  Settle();
  Type("jm, k");
  Press(Qt::Key_Return);
  EXPECT_THAT(Find<QLabel>("remark").text().toStdString(),
              HasSubstr("'jm, k' is not a time"));
  Type("0:12.5");
  Press(Qt::Key_Return);
  Press(Qt::Key_M);
  Settle();
  ASSERT_EQ(status().markers_size(), 1);
  const QPoint flag = In(Bar().chart().MarkerRow(), 125) + QPoint(6, 0);
  QTest::mouseDClick(&Bar(), Qt::LeftButton, {}, flag);
  Dialog();
  Type("450");
  ClickButton("Save");
  Await("the refusal", [this] { return Find("refusal").isVisible(); });
  Press(Qt::CTRL | Qt::Key_A);
  Type("<i>ford</i>");
  Press(Qt::Key_Tab);
  Type("too early");
  ClickButton("Save");
  Settle();
  ASSERT_EQ(status().markers_size(), 1);
  EXPECT_THAT(TipAt(flag),
              HasSubstr("&lt;i&gt;ford&lt;/i&gt; at 0:12.5, set by "
                        "ann\ntoo early"));
  Press(Qt::Key_Home);
  Press(Qt::Key_BracketRight);
  Settle();
  EXPECT_EQ(status().tick(), 125U);
  ChooseAt(flag, "Remove the marker");
  EXPECT_TRUE(status().markers().empty());

  const QPoint anchor = Bar().PixelOf(125);
  const QPoint end = Bar().PixelOf(kEnd);
  QWheelEvent wheel(anchor, Bar().mapToGlobal(anchor), {}, {0, 720}, {}, {},
                    Qt::NoScrollPhase, false);
  QApplication::sendEvent(&Bar(), &wheel);
  EXPECT_NEAR(Bar().PixelOf(125).x(), anchor.x(), 4);
  EXPECT_FALSE(Bar().rect().contains(Bar().PixelOf(kEnd)));
  Press(Qt::Key_End);
  EXPECT_TRUE(Bar().rect().contains(Bar().PixelOf(kEnd)));
  Screenshot("zoomed", &Find("timeline-dock"));
  Press(Qt::CTRL | Qt::Key_Home);
  Settle();
  Must(bo_.Run(30));
  Settle();
  EXPECT_EQ(Bar().PixelOf(kEnd), end) << "a growing take stands still";
}

TEST_F(Timeline, ARedRangeSaysWhyAndItsReportLeadsToTimeAndPlace) {
  Panel("lint");
  PourLava(50, v1::SCOPE_SCENARIO);
  AwaitReport();
  Await("the panel", [this] { return !Impacts().visibleRegion().isEmpty(); });
  const Tick first = status().check().first_difference();
  EXPECT_THAT(TipAt(Bar().PixelOf(kEnd - 5)),
              AllOf(HasSubstr("Invalid from"),
                    HasSubstr("bo: pour &lt;b&gt;lava&lt;/b&gt;")));
  EXPECT_THAT(TipAt(Bar().PixelOf(first)), HasSubstr("First difference"));
  EXPECT_THAT(TipAt(In(Bar().chart().RowOf(TakeLane::kInputs), 20)),
              HasSubstr("0:02  Order by bo"));
  EXPECT_FALSE(Pins(TakeLane::kCheckpoints).empty());

  const auto changes = Must(bo_.GetImpact(false)).impact().takes(0).changes();
  const auto death =
      std::ranges::find(changes, std::string("death"), &v1::Consequence::kind);
  ASSERT_NE(death, changes.end());
  QListWidgetItem* line = Impacts().item(death - changes.begin());
  const Tick second = (death->tick() + 9) / 10;
  EXPECT_EQ(Impacts().lines()[Impacts().row(line)].aside.toStdString(),
            ClockTime(second, 1000));
  Impacts().scrollToItem(line);
  QTest::mouseClick(Impacts().viewport(), Qt::LeftButton, {},
                    Impacts().visualItemRect(line).center());
  Settle();
  EXPECT_EQ(status().tick(), death->tick());
  EXPECT_NEAR(editor().camera.pose().target.x, death->at().x(), 0.01);
  EXPECT_FALSE(editor().marks.all().at("impact").lines.empty());
  EXPECT_TRUE(Find("impact-legend").isVisible());
  Press(Qt::Key_M);
  Screenshot("red");

  ClickButton("Re-simulate");
  AwaitColours("G");
  EXPECT_EQ(Impacts().count(), 0);
  EXPECT_FALSE(editor().marks.all().contains("impact"));
  EXPECT_FALSE(Find("Re-simulate").isVisible());
  v1::EventsRequest losses;
  losses.add_types(v1::Event::TYPE_DEATH);
  losses.add_types(v1::Event::TYPE_ORDER_SKIPPED);
  const uint64_t total = Must(bo_.ListEvents(losses)).total();
  ASSERT_GT(total, 0U);
  Await("the new losses",
        [&] { return Pins(TakeLane::kLosses).size() == total; });
  EXPECT_THAT(TipAt(In(Bar().chart().RowOf(TakeLane::kLosses),
                       Pins(TakeLane::kLosses).front().tick)),
              HasSubstr("lava"));
}

TEST_F(Timeline, EveryOtherAnswerToARedRangeIsOneClick) {
  const std::string take = status().take();
  PourLava(50, v1::SCOPE_SCENARIO);
  AwaitReport();
  const Tick first = status().check().first_difference();
  ASSERT_LT(first, 400U);
  const auto expect_fork = [&](Tick end, const std::string& colours) {
    AwaitColours(colours);
    EXPECT_NE(status().take(), take);
    EXPECT_EQ(status().end_tick(), end);
    EXPECT_EQ(status().mode(), v1::MODE_PAUSED);
    Must(bo_.SwitchTake(take));
    Settle();
  };
  EXPECT_FALSE(Find("and re-simulate").isEnabled());
  ClickButton("Play on by hand");
  expect_fork(first - 1, "G");
  ScrubTo(450);
  ClickButton("and play on");
  expect_fork(450, "GRA");
  ScrubTo(420);
  ClickButton("and re-simulate");
  AwaitColours("GRA");
  EXPECT_EQ(status().take(), take);
  EXPECT_EQ(status().ranges().rbegin()->to(), kEnd);
  EXPECT_THAT(TipAt(Bar().PixelOf(430)), HasSubstr("Accepted from 0:42"));
  Panel("takes");
  Screenshot("amber");
  ClickButton("Accept");
  AwaitColours("GA");

  Press(Qt::Key_F8);
  AwaitMode(v1::MODE_DESIGN);
  Screenshot("closed", &Find("timeline-dock"));
  ClickButton("Reopen the take");
  AwaitMode(v1::MODE_PAUSED);
  EXPECT_EQ(status().take(), take);
}

TEST_F(Timeline, EventsKeepUpWithPlay) {
  Await("the losses", [this] { return Pins(TakeLane::kLosses).size() > 2; });
  const Tick second_loss = Pins(TakeLane::kLosses)[1].tick;
  const size_t story = Pins(TakeLane::kStory).size();
  ScrubTo(second_loss - 15);
  Press(Qt::Key_F5);
  Await("the fork's lanes",
        [&] { return Pins(TakeLane::kStory).size() < story; });
  Await("its losses", [this] { return Pins(TakeLane::kLosses).size() >= 2; });
  EXPECT_EQ(status().mode(), v1::MODE_PLAY);
  EXPECT_EQ(Pins(TakeLane::kLosses)[1].tick, second_loss);
  EXPECT_FALSE(Pins(TakeLane::kStory).empty());
}

TEST_F(Timeline, InputsAreMovedPromotedAndRemovedFromTheirMenu) {
  PourLava(100, v1::SCOPE_NOW);
  const auto input_at = [this](Tick tick) {
    Await("the input", [&] {
      return std::ranges::count(Pins(TakeLane::kInputs), tick,
                                &model::Pin::tick) == 1;
    });
    return In(Bar().chart().RowOf(TakeLane::kInputs), tick);
  };
  ScrubTo(200);
  ChooseAt(input_at(100), "Move to the playhead");
  const uint64_t revision = status().revision();
  ChooseAt(input_at(200), "Promote into the scenario");
  EXPECT_EQ(status().revision(), revision + 1);
  ChooseAt(input_at(20), "Remove");
  EXPECT_TRUE(Must(bo_.ListInputs()).inputs().empty());
}

TEST_F(Timeline, APrivatePlayheadLeavesTheSharedOneAlone) {
  Must(Other("<u>cy</u>").SeekPrivately(300));
  ClickButton("timeline.private");
  Await("the switch", [this] { return status().detached(); });
  ScrubTo(100);
  EXPECT_EQ(status().tick(), 100U);
  EXPECT_EQ(status().shared_tick(), kEnd);
  EXPECT_THAT(TipAt(In(Bar().chart().Ruler(), 300)),
              HasSubstr("&lt;u&gt;cy&lt;/u&gt; is at 0:30"));
  Panel("people");
  Screenshot("private");
  ClickButton("Return to the shared playhead");
  Await("the way back", [this] { return !status().detached(); });
  EXPECT_EQ(Bar().chart().playhead, kEnd);
}

TEST(TimelinePins, ThousandsClusterWithoutLossWhereverTheViewIs) {
  std::vector<model::Pin> pins;
  for (Tick i = 0; i < 30'000; ++i) {
    pins.push_back({i / 5, model::Pin::Kind::kDeath, ""});
  }
  model::TimeAxis axis;
  axis.SetRoom(0, 1000);
  axis.SetTake(6000, 100);
  size_t held = 0;
  const auto clusters = model::Clusters(pins, axis, 5);
  for (const model::Cluster cluster : clusters) held += cluster.size();
  EXPECT_EQ(clusters.size(), 200U);
  EXPECT_EQ(held, pins.size());
  axis.Zoom(2, 0);
  const Tick start = model::Clusters(pins, axis, 5)[1].front().tick;
  axis.Pan(1);
  EXPECT_EQ(model::Clusters(pins, axis, 5)[1].front().tick, start);
}

}  // namespace
}  // namespace retake
