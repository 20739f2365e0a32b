// These need 0 A.D.'s own files, and skip where those are absent.
#include <algorithm>
#include <cstdlib>

#include "common/units.h"
#include "tests/support/status_matchers.h"
#include "tests/support/zero_ad_maps.h"
#include "tests/zero_ad/fixtures.h"

namespace retake::zero_ad {
namespace {

namespace fs = std::filesystem;

fs::path PathFromEnvironment(const char* variable, const char* fallback) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : fallback;
}

struct Census {
  std::string map;
  uint32_t tiles;
  int players;
  int objects;
  int actors;
  double water;
  double lowest;
  double highest;
};

void ExpectCensus(const v1::Scenario& scenario, const Census& census) {
  SCOPED_TRACE(census.map);
  const v1::Terrain& terrain = scenario.terrain();
  const auto [lowest, highest] = std::ranges::minmax(terrain.heights());
  EXPECT_EQ(terrain.tiles(), census.tiles);
  EXPECT_EQ(scenario.players_size(), census.players);
  EXPECT_EQ(scenario.entities_size() + scenario.nonentities_size() +
                scenario.zero_ad().left_out_size(),
            census.objects);
  EXPECT_EQ(scenario.nonentities_size(), census.actors);
  EXPECT_EQ(terrain.water_level(), census.water);
  EXPECT_EQ(FromThousandths(lowest), census.lowest);
  EXPECT_EQ(FromThousandths(highest), census.highest);
  Must(Admitted(scenario));
}

TEST(ZeroAdLooseMapsTest, MatchTheirCensusWithoutGameData) {
  const fs::path folder = ZeroAdMapsFolder();
  if (!fs::exists(folder)) GTEST_SKIP() << kZeroAdMapsHint;
  const std::vector<Census> maps = {
      {"arcadia", 192, 2, 4205, 2739, 15.7377, 10.141, 60.141},
      {"acropolis_bay_2p", 256, 2, 4534, 2753, 20.0394, 0, 59.033},
      {"cinema_demo", 256, 2, 2387, 827, 19.9, 21, 46.370},
      {"combat_demo", 64, 2, 234, 165, 34.623, 22.261, 38.174},
  };
  for (const Census& census : maps) {
    const Import result = Must(ImportMap({folder / census.map, {}}));
    EXPECT_EQ(result.scenario.zero_ad().left_out_size(), 0);
    ExpectCensus(result.scenario, census);
  }
}

class ZeroAdPackageTest : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!fs::exists(data_)) {
      GTEST_SKIP() << "install 0ad-data, or set RETAKE_0AD_DATA to public.zip";
    }
  }

  v1::Scenario Shipped(const std::string& map) const {
    return Must(ImportMap({map, data_})).scenario;
  }

 private:
  fs::path data_ = PathFromEnvironment(
      "RETAKE_0AD_DATA", "/usr/share/games/0ad/mods/public/public.zip");
};

TEST_F(ZeroAdPackageTest, OddMapsMatchTheirCensus) {
  const std::vector<Census> maps = {
      {"_default", 256, 8, 0, 0, 5, 44.522, 44.522},
      {"combat_demo_huge", 144, 2, 0, 0, 5, 178.087, 178.087},
      {"flight_demo", 256, 2, 104, 15, 16.3672, 0, 39.826},
      {"pickup_test_map", 256, 1, 15, 0, 168.772, 134.859, 201.130},
      {"sandbox_ptolemies_02", 320, 4, 2483, 993, 20.1443, 0, 50.315},
  };
  for (const Census& census : maps) ExpectCensus(Shipped(census.map), census);
}

TEST_F(ZeroAdPackageTest, PlaceholdersBecomeWhatTheEngineMakesOfThem) {
  const v1::Scenario scenario = Shipped("skirmishes/acropolis_bay_2p");
  const auto replaced =
      std::ranges::count_if(scenario.entities(), [](const auto& entry) {
        return entry.second.zero_ad().template_().starts_with("skirmish/");
      });
  EXPECT_EQ(replaced, 28);
  EXPECT_EQ(scenario.zero_ad().left_out_size(), 122 - 28);
  const v1::Template& hoplite =
      scenario.templates().at("units/athen/infantry_spearman_b");
  EXPECT_EQ(hoplite.look().name(), "Athenian Hoplite");
  EXPECT_EQ(hoplite.look().model(), "spearman");
  EXPECT_EQ(hoplite.health(), 100);
  EXPECT_EQ(hoplite.cost().wood(), 50);
  EXPECT_THAT(hoplite.builds(), ::testing::Contains("structures/athen/field"));
  EXPECT_EQ(scenario.players().at(2).civilisation(), "cart");
  const auto& athenian = scenario.civilisations().at("athen").technologies();
  EXPECT_EQ(athenian.at("phase_town").cost().food(), 500);
  EXPECT_TRUE(athenian.contains("hoplite_tradition"));
  EXPECT_FALSE(athenian.contains("agoge"));
  Must(Admitted(scenario));
}

}  // namespace
}  // namespace retake::zero_ad
