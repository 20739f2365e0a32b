// Each quick structure against the plain form that it stands for.
#include <algorithm>
#include <limits>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "common/hash.h"
#include "sim_server/rts/nav/navigation.h"
#include "sim_server/rts/nav/pathfinder.h"
#include "sim_server/rts/state/codec.h"
#include "sim_server/rts/state/row_finder.h"
#include "sim_server/rts/state/type_memo.h"
#include "sim_server/rts/systems/spatial_grid.h"
#include "tests/rts/play.h"

namespace retake::rts {
namespace {

Point PlaceDrawn(uint64_t salt, int32_t index, int32_t side) {
  return {Draw(salt, {index, 0}, side + 1), Draw(salt, {index, 1}, side + 1)};
}

// Crowded enough to fill several batches, and wide enough for cells to wrap.
std::vector<SpatialGrid::Entry> EntriesDrawn(int32_t side) {
  std::vector<SpatialGrid::Entry> entries;
  entries.reserve(600);
  for (Row row = 0; row < 600; ++row) {
    entries.push_back({PlaceDrawn(side, row, side), row, 0,
                       static_cast<PlayerNumber>(row % 3)});
  }
  return entries;
}

TEST(ShortcutTest, RowFinderAgreesWithFindRowHoweverStaleItIs) {
  Waypoints table;
  RowFinder finder;
  std::vector<uint64_t> ids = {std::numeric_limits<uint64_t>::max()};
  for (uint64_t round = 1; round < 200; ++round) {
    Waypoints added;
    for (const uint64_t id :
         {round, HashCombine(1, round), HashCombine(2, round)}) {
      AppendRow(added, ids.emplace_back(id));
    }
    if (round % 50 == 0) table = {};
    InsertRows(table, added);
    if (round % 20 == 0) finder.Learn(table.id);
    for (const uint64_t id : ids) {
      ASSERT_EQ(finder.Find(table, id), FindRow(table, id)) << round;
    }
  }
}

TEST(ShortcutTest, TypeMemoMakesEachValueOnceThoughTypesShareSlots) {
  TypeMemo<uint32_t> memo;
  int made = 0;
  for (uint32_t i = 0; i < 3000; ++i) {
    const TemplateKey key = i % 500;
    const PlayerNumber player = i / 500 % 2 * 16;
    const auto make = [&] {
      ++made;
      return key * 100 + player;
    };
    ASSERT_EQ(memo.Get(key, player, make), key * 100 + player);
  }
  EXPECT_EQ(made, 1000);
}

TEST(ShortcutTest, TheGridOffersEveryClosePairExactlyOnce) {
  for (const int32_t side : {3000, 20'000, 150'000}) {
    const std::vector<SpatialGrid::Entry> entries = EntriesDrawn(side);
    const auto close = [&](Row a, Row b) {
      return Within(entries[a].position, entries[b].position, 2047);
    };
    std::vector<std::pair<Row, Row>> expected;
    for (Row a = 0; a < entries.size(); ++a) {
      for (Row b = a + 1; b < entries.size(); ++b) {
        if (close(a, b)) expected.emplace_back(a, b);
      }
    }
    SpatialGrid grid;
    grid.Rebuild(entries, 2047);
    const auto row_at = [&](uint32_t i) { return grid.entries()[i].row; };
    std::vector<std::pair<Row, Row>> offered;
    grid.ForEachBatchOfPairs([&](SpatialGrid::Pairs& pairs) {
      pairs.KeepIf(
          [&](uint32_t a, uint32_t b) { return close(row_at(a), row_at(b)); });
      for (size_t i = 0; i < pairs.size; ++i) {
        offered.emplace_back(
            std::minmax({row_at(pairs.first[i]), row_at(pairs.second[i])}));
      }
    });
    std::ranges::sort(offered);
    EXPECT_GT(expected.size(), 50);
    EXPECT_TRUE(offered == expected) << side;
  }
}

TEST(ShortcutTest, TheGridVisitsEveryoneWithinReach) {
  constexpr int32_t kSide = 800'000;
  const std::vector<SpatialGrid::Entry> entries = EntriesDrawn(kSide);
  SpatialGrid grid;
  grid.Rebuild(entries, 16'000);
  for (int32_t i = 0; i < 200; ++i) {
    const Point place = PlaceDrawn(1, i, kSide);
    const int32_t reach = Draw(2, place, 120'000);
    std::set<Row> visited;
    grid.ForEachNear(place, reach, MaskOf(1), [&](const auto& entry) {
      if (Within(place, entry.position, reach)) visited.insert(entry.row);
    });
    for (const SpatialGrid::Entry& entry : entries) {
      ASSERT_EQ(visited.contains(entry.row),
                entry.player == 1 && Within(place, entry.position, reach));
    }
  }
}

TEST(ShortcutTest, AnObstacleBlocksItsOwnCellAndThoseWithinItsClearance) {
  constexpr int32_t kCells = 12;
  for (int32_t i = 0; i < 2000; ++i) {
    // In steps of 50 mm, so that many a centre lies exactly on the border.
    Footprint obstacle = {Scaled(PlaceDrawn(3, i, kCells * 40), 50, 1)};
    if (i % 4 == 0) {
      obstacle.half_width = 1 + Draw(4, {i, 0}, 5000);
      obstacle.half_depth = 1 + Draw(5, {i, 0}, 5000);
      obstacle.angle = Draw(6, {i, 0}, 65536);
    } else {
      obstacle.radius = 50 * Draw(7, {i, 0}, 80);
    }
    const Navigation navigation(std::make_shared<CellGrid>(kCells),
                                {&obstacle, 1});
    const CellGrid& grid = navigation.grid();
    for (int32_t index = 0; index < kCells * kCells; ++index) {
      const Cell cell = {index % kCells, index / kCells};
      ASSERT_EQ(grid.Open(cell),
                obstacle.GapTo(cell.centre()) >
                        (obstacle.rectangular() ? 1000 : 500) &&
                    cell != grid.CellAt(obstacle.centre))
          << i;
    }
  }
}

TEST(ShortcutTest, GroundIsWalkableWhereItIsShallowAndNoSteeperThan45Degrees) {
  Terrain terrain;
  terrain.tiles = 60;
  terrain.water_level = 2000;
  for (int32_t i = 0; i < 61 * 61; ++i) {
    // Rougher to the north, in steps that keep every sample whole.
    terrain.heights.Edit().push_back(16 * (Draw(8, {i, 0}, 100 + i / 8) - 40));
  }
  const CellGrid grid = WalkableGround(terrain, nullptr).grid();
  int steep_cells = 0;
  for (int32_t index = 0; index < 120 * 120; ++index) {
    const Cell cell = {index % 120, index / 120};
    const auto height = [&](int32_t east, int32_t north) {
      return terrain.field().At(cell.centre().x + east,
                                cell.centre().z + north);
    };
    const Point rise = {2 * (height(1000, 0) - height(-1000, 0)),
                        2 * (height(0, 1000) - height(0, -1000))};
    const bool steep = !Within(rise, {}, kTileMm);
    steep_cells += steep ? 1 : 0;
    ASSERT_EQ(grid.Open(cell), !steep && height(0, 0) >= 0) << index;
  }
  EXPECT_GT(steep_cells, 1000);
}

TEST(ShortcutTest, GroundMadeFromSimilarGroundIsAsIfMadeAfresh) {
  Terrain terrain;
  std::optional<WalkableGround> last;
  for (int32_t edit = 0; edit < 300; ++edit) {
    if (edit % 100 == 0) terrain.tiles = 40 - edit / 20;
    if (edit % 30 == 0) terrain.water_level = Draw(9, {edit, 0}, 4000);
    std::vector<int32_t>& heights = terrain.heights.Edit();
    heights.resize(Square(terrain.tiles + 1));
    heights[Draw(10, {edit, 0}, heights.size())] = Draw(11, {edit, 0}, 20'000);
    last = WalkableGround(terrain, last ? &*last : nullptr);
    ASSERT_TRUE(last->grid() == WalkableGround(terrain, nullptr).grid())
        << edit;
  }
}

TEST(ShortcutTest, AUsedPathfinderFindsWhatANewOneDoes) {
  CellGrid grid(60);
  for (int32_t i = 0; i < 700; ++i)
    grid.Block(grid.CellAt(PlaceDrawn(12, i, 120'000)));
  Pathfinder used;
  for (int32_t i = 0; i < 300; ++i) {
    const Point from = PlaceDrawn(13, i, 120'000);
    const Point to = PlaceDrawn(14, i, 120'000);
    const auto find = i % 2 == 0 ? &Pathfinder::Find : &Pathfinder::FindNearby;
    ASSERT_EQ((used.*find)(grid, from, to),
              (Pathfinder().*find)(grid, from, to))
        << i;
  }
}

TEST(ShortcutTest, NarrowDivisionAgreesWithWideOnBothSidesOf32Bits) {
  for (const int64_t size : {int64_t{7}, (int64_t{1} << 31) - 1,
                             int64_t{1} << 31, int64_t{1} << 40}) {
    EXPECT_EQ(Quotient(size, 3), size / 3);
    EXPECT_EQ(Quotient(-size, 3), -size / 3);
  }
}

TEST(ShortcutTest, LoadingFindsOneBadValueWhereverItLies) {
  const State sound = Play(Meadow()).Snapshot();
  for (size_t corner = 0; corner < sound.terrain.heights.size(); ++corner) {
    State state = sound;
    state.terrain.heights.Edit()[corner] = kMaxHeightMm + 1;
    ASSERT_FALSE(LoadState(SaveState(state)).ok()) << corner;
  }
  EXPECT_TRUE(LoadState(SaveState(sound)).ok());
}

TEST(ShortcutTest, DrawingBetweenStepsHidesNoRead) {
  Play drawn(AssaultOnTheFord().scenario);
  Play unseen(AssaultOnTheFord().scenario);
  Must(drawn.world->Render());
  for (Play* play : {&drawn, &unseen}) {
    play->reads.clear();
    play->Give(AssaultOnTheFord().order);
    play->Run(20);
  }
  EXPECT_EQ(drawn.reads, unseen.reads);
  EXPECT_EQ(drawn.Hash(), unseen.Hash());
}

}  // namespace
}  // namespace retake::rts
