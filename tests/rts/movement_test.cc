#include <algorithm>
#include <limits>
#include <numbers>

#include "sim_server/rts/nav/navigation.h"
#include "sim_server/rts/nav/pathfinder.h"
#include "tests/rts/play.h"

namespace retake::rts {
namespace {

constexpr int32_t kDeep = -6000;

// Runs until everyone is idle, and returns the places that `unit` passed.
std::vector<Point> Walk(Play& play, EntityId unit, Tick patience = 900) {
  std::vector<Point> trail;
  do {
    play.Run(1);
    trail.push_back(play.PlaceOf(unit));
  } while (!play.AllIdle() && trail.size() < patience);
  EXPECT_TRUE(play.AllIdle());
  return trail;
}

int32_t LeastDistance(const Units& units) {
  int32_t least = std::numeric_limits<int32_t>::max();
  for (Row a = 0; a < RowCount(units); ++a) {
    for (Row b = 0; b < a; ++b) {
      least = std::min(least, Length(units.position[a] - units.position[b]));
    }
  }
  return least;
}

// A river along x = 64, with a ford 4 m wide at z = 102.
v1::Scenario RiverWithFord() {
  v1::Scenario scenario = Meadow();
  SetHeights(scenario, 60, 0, 68, 128, kDeep);
  SetHeights(scenario, 60, 100, 68, 104, -2500);
  return scenario;
}

TEST(GeometryTest, DirectionsAndHeadingsAgreeWithTrigonometry) {
  for (int angle = 0; angle < 65536; angle += 97) {
    const Point direction = Direction(angle);
    const double radians = angle * std::numbers::pi / 32768;
    EXPECT_NEAR(direction.x, std::sin(radians) * kUnitLength, 20);
    EXPECT_NEAR(direction.z, std::cos(radians) * kUnitLength, 20);
    EXPECT_NEAR(static_cast<int16_t>(Heading(direction) - angle), 0, 55);
  }
}

TEST(PathfinderTest, FindsAClearPathExactlyWhenTheRegionsMatch) {
  Pathfinder pathfinder;
  int found = 0;
  for (int salt = 0; salt < 200; ++salt) {
    CellGrid grid(70);
    for (int i = 0; i < 70 * 70; ++i) {
      if (Draw(salt, {i, 0}, 100) < 36) grid.Block({i % 70, i / 70});
    }
    const Point from = {Draw(salt, {0, 1}, 140'000),
                        Draw(salt, {0, 2}, 140'000)};
    const Point to = {Draw(salt, {0, 3}, 140'000), Draw(salt, {0, 4}, 140'000)};
    if (!grid.OpenAt(from) || !grid.OpenAt(to)) continue;
    const Regions regions(grid);
    const std::vector<Point> path = pathfinder.Find(grid, from, to);
    ASSERT_EQ(!path.empty(),
              regions.At(grid.CellAt(from)) == regions.At(grid.CellAt(to)));
    Point last = from;
    for (const Point corner : path) {
      ASSERT_TRUE(grid.Clear(last, corner)) << salt;
      for (int step = 1; step < 50; ++step) {
        ASSERT_TRUE(grid.OpenAt(last + Scaled(corner - last, step, 50)));
      }
      last = corner;
    }
    found += last == to ? 1 : 0;
  }
  EXPECT_GT(found, 30);
}

TEST(MovementTest, AUnitWalksStraightAtItsSpeedAndStopsAtItsGoal) {
  v1::Scenario scenario = Meadow();
  const EntityId unit = Put(scenario, "spearman", 1, 10, 20);
  Play play(scenario);
  play.Give(Move({unit}, 110, 20));
  play.Run(100);
  EXPECT_THAT(play.PlaceOf(unit), IsNear(46, 20, 0.01));
  EXPECT_THAT(Walk(play, unit).back(), IsNear(110, 20, 0.1));
  EXPECT_EQ(play.Fields().at("entities." + Hex(unit) + ".angle"), "90.000");
}

TEST(MovementTest, PathsGoRoundCliffsWaterTreesAndBuildings) {
  for (const std::string_view barrier : {"cliff", "water", "tree", "wall"}) {
    SCOPED_TRACE(barrier);
    v1::Scenario scenario = Meadow();
    if (barrier == "cliff" || barrier == "water") {
      SetHeights(scenario, 60, 0, 68, 92, barrier == "cliff" ? 9000 : kDeep);
    } else {
      for (int z = 0; z <= 92; z += 2) Put(scenario, barrier, 0, 64, z, 90);
    }
    const EntityId unit = Put(scenario, "spearman", 1, 30, 30);
    Play play(scenario);
    play.Give(Move({unit}, 100, 30));
    const std::vector<Point> trail = Walk(play, unit);
    EXPECT_THAT(trail.back(), IsNear(100, 30, 0.5));
    for (const Point place : trail) {
      ASSERT_FALSE(std::abs(place.x - 64'000) < 1000 && place.z < 92'000);
    }
    // The way round is about 155 m.
    EXPECT_LT(trail.size(), 460);
  }
}

TEST(MovementTest, FarmsGentleSlopesAndShallowsAreWalkedOver) {
  v1::Scenario scenario = Meadow();
  Put(scenario, "farm", 1, 40, 30);
  SetHeights(scenario, 60, 0, 64, 128, 3500);
  SetHeights(scenario, 80, 0, 88, 128, -3500);
  const EntityId unit = Put(scenario, "spearman", 1, 20, 30);
  Play play(scenario);
  play.Give(Move({unit}, 100, 30));
  for (const Point place : Walk(play, unit)) ASSERT_EQ(place.z, 30'000);
  EXPECT_THAT(play.PlaceOf(unit), IsNear(100, 30, 0.1));
}

TEST(MovementTest, AnUnreachableGoalBecomesTheNearestReachablePlace) {
  v1::Scenario scenario = Meadow();
  SetHeights(scenario, 60, 0, 68, 128, kDeep);
  const EntityId unit = Put(scenario, "spearman", 1, 20, 20);
  Play play(scenario);
  play.Give(Move({unit}, 100, 71));
  EXPECT_THAT(Walk(play, unit).back(), IsNear(55, 71, 0.5));
}

TEST(MovementTest, AGroupSharesOnePathSqueezesThroughAFordAndComesToRest) {
  v1::Scenario scenario = RiverWithFord();
  const std::vector<EntityId> squad = PutSquad(scenario, 1, 20, 60, 40);
  Play play(scenario);
  play.Give(Move(squad, 100, 60));
  play.Run(1);
  EXPECT_LT(RowCount(play.Snapshot().waypoints), 12);
  for (int tick = 0; tick < 700; ++tick) {
    play.Run(1);
    // Spearmen are 1.2 m wide.
    ASSERT_GT(LeastDistance(play.Snapshot().units), 700) << tick;
  }
  ASSERT_TRUE(play.AllIdle());
  const State rested = play.Snapshot();
  EXPECT_THAT(rested.units.position, testing::Each(IsNear(100, 60, 12)));
  EXPECT_GT(LeastDistance(rested.units), 1150);
  EXPECT_EQ(RowCount(rested.waypoints), 0);
  play.Run(50);
  EXPECT_TRUE(play.Snapshot().units.position == rested.units.position);
}

TEST(MovementTest, TwoGroupsPassEachOtherInAFord) {
  v1::Scenario scenario = RiverWithFord();
  const std::vector<EntityId> west = PutSquad(scenario, 1, 30, 96, 25);
  const std::vector<EntityId> east = PutSquad(scenario, 1, 90, 96, 25);
  Play play(scenario);
  play.Give(Move(west, 100, 100));
  play.Give(Move(east, 28, 100));
  play.Run(900);
  EXPECT_TRUE(play.AllIdle());
  for (const EntityId id : west) {
    ASSERT_THAT(play.PlaceOf(id), IsNear(100, 100, 12));
  }
  for (const EntityId id : east) {
    ASSERT_THAT(play.PlaceOf(id), IsNear(28, 100, 12));
  }
}

TEST(MovementTest, GroupsFindTheirWayThroughWoods) {
  for (int salt = 0; salt < 12; ++salt) {
    SCOPED_TRACE(salt);
    v1::Scenario scenario = Meadow();
    for (int i = 0; i < 220; ++i) {
      Put(scenario, "tree", 0, 36 + Draw(salt, {i, 0}, 56),
          Draw(salt, {i, 1}, 128));
    }
    const std::vector<EntityId> squad = PutSquad(scenario, 1, 10, 20, 30);
    Play play(scenario);
    play.Give(Move(squad, 112, 100));
    play.Run(900);
    EXPECT_TRUE(play.AllIdle());
    EXPECT_THAT(play.Snapshot().units.position,
                testing::Each(IsNear(112, 100, 12)));
  }
}

TEST(MovementTest, UnitsPlacedOnOneSpotSpreadOutAndSettle) {
  v1::Scenario scenario = Meadow();
  for (int i = 0; i < 30; ++i) Put(scenario, "spearman", 1, 64, 64);
  Play play(scenario);
  play.Run(200);
  const Units settled = play.Snapshot().units;
  EXPECT_GT(LeastDistance(settled), 1150);
  play.Run(20);
  EXPECT_TRUE(play.Snapshot().units.position == settled.position);
}

TEST(MovementTest, AUnitWalksOutOfABuildingPutOnTopOfIt) {
  v1::Scenario scenario = Meadow();
  const EntityId unit = Put(scenario, "spearman", 1, 66, 64);
  Play play(scenario);
  play.Run(5);
  Put(scenario, "town_centre", 1, 64, 64);
  play.Patch(scenario);
  play.Run(60);
  EXPECT_THAT(play.PlaceOf(unit), IsNear(74.5, 64, 1.5));
  EXPECT_TRUE(play.AllIdle());
}

TEST(MovementTest, AUnitFindsANewPathWhenAnEditBlocksItsOwn) {
  v1::Scenario scenario = Meadow();
  const EntityId unit = Put(scenario, "spearman", 1, 10, 20);
  Play play(scenario);
  play.Give(Move({unit}, 110, 20));
  play.Run(30);
  *scenario.mutable_terrain() = RiverWithFord().terrain();
  play.Patch(scenario);
  const std::vector<Point> trail = Walk(play, unit);
  EXPECT_THAT(trail, testing::Contains(IsNear(64, 102, 3)));
  EXPECT_THAT(trail.back(), IsNear(110, 20, 0.5));
}

}  // namespace
}  // namespace retake::rts
