#include <filesystem>

#include "common/files.h"
#include "common/ids.h"
#include "common/limits.h"
#include "common/terrain_brush.h"
#include "common/text.h"
#include "common/units.h"
#include "tests/support/status_matchers.h"
#include "tests/support/temp_dir.h"

namespace retake {
namespace {

using ::testing::ElementsAre;

TEST(Time, TicksAndClockTimesAgree) {
  EXPECT_EQ(Must(ParseTime("450", 100)), 450);
  EXPECT_EQ(Must(ParseTime("90:00", 100)), 54000);
  for (const auto& [tick, text] : std::vector<std::pair<Tick, std::string>>{
           {450, "0:45"}, {453, "0:45.3"}, {37230, "1:02:03"}}) {
    EXPECT_EQ(ClockTime(tick, 100), text);
    EXPECT_EQ(Must(ParseTime(text, 100)), tick);
  }
  for (const char* bad :
       {"", "-1", "1.5", "0:60", "1:", "4294967296", "a:00"}) {
    EXPECT_THAT(ParseTime(bad, 100), IsBadInput("is not a time")) << bad;
  }
}

TEST(Ids, NamesAndUuidsGiveTheSameIdsEverywhere) {
  EXPECT_EQ(Hex(EntityIdOf("3f2b8c1e-5a47-4d09-9c63-7e1d2a4b6f80")),
            "72a0fe71196fed4d");
  EXPECT_EQ(ParseUuid(UuidFromName("ford")), UuidFromName("ford"));
  EXPECT_EQ(ParseUuid("3F2B8C1E-5A47-4D09-9C63-7E1D2A4B6F80"),
            "3f2b8c1e-5a47-4d09-9c63-7e1d2a4b6f80");
  EXPECT_EQ(ParseUuid("3f2b8c1e"), std::nullopt);
  EXPECT_NE(RandomUuid(), RandomUuid());
}

TEST(Text, ControlsNeverReachATerminal) {
  EXPECT_EQ(Printable("é\x1b[2J\n\xff\xc2\x9b"), R"(é\x1b[2J\n\xff\xc2\x9b)");
}

TEST(Files, ReplacingKeepsLinksAndPermissions) {
  namespace fs = std::filesystem;
  const TempDir folder;
  const fs::path file = folder.path() / "map.json";
  Must(WriteFile(file, "old"));
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink(file, folder.path() / "link");
  Must(WriteFile(folder.path() / "link", "new"));
  EXPECT_EQ(Must(ReadFile(file)), "new");
  EXPECT_EQ(fs::status(file).permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_THAT(WriteFile(folder.path() / "no" / "map.json", "x"),
              FailsWith(absl::StatusCode::kNotFound, "no/map.json"));
  fs::resize_file(file, kMaxFileBytes + 1);
  EXPECT_THAT(ReadFile(file), IsBadInput("limit of 512 MiB"));
}

v1::TerrainCells Dab(v1::Brush::Tool tool, double at, double radius) {
  std::vector<int32_t> heights(25, 1000);
  heights[12] = 10000;
  v1::Brush brush;
  brush.set_tool(tool);
  brush.mutable_at()->set_x(at);
  brush.mutable_at()->set_z(at);
  brush.set_radius(radius);
  brush.set_amount(2);
  return BrushCells(brush, {4, heights});
}

TEST(Brush, MovesTheCentreFullyAndFadesToTheRim) {
  const v1::TerrainCells raised = Dab(v1::Brush::TOOL_RAISE, 0, 8);
  EXPECT_THAT(raised.corners(), ElementsAre(0, 1, 5, 6));
  EXPECT_THAT(raised.heights(), ElementsAre(3000, 2000, 2000, 1414));
  EXPECT_THAT(Dab(v1::Brush::TOOL_LOWER, 8, 3).heights(), ElementsAre(8000));
  EXPECT_THAT(Dab(v1::Brush::TOOL_SMOOTH, 8, 3).heights(), ElementsAre(2000));
  EXPECT_EQ(Dab(v1::Brush::TOOL_FLATTEN, 8, 7).heights(1), 10000);
}

TEST(Brush, SmallerThanATileStillPaintsOne) {
  EXPECT_THAT(Dab(v1::Brush::TOOL_PAINT, 4.5, 0.5).tiles(), ElementsAre(5));
}

}  // namespace
}  // namespace retake
