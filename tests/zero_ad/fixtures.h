#ifndef TESTS_ZERO_AD_FIXTURES_H_
#define TESTS_ZERO_AD_FIXTURES_H_

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "editor_client/zero_ad/import.h"
#include "tests/support/temp_dir.h"

namespace retake::zero_ad {

// Contents by path.
using Files = std::map<std::string, std::string>;

struct PmpFixture {
  struct Tile {
    uint16_t texture = 0;
    uint16_t second = 0xffff;
    int32_t priority = 0;
  };

  explicit PmpFixture(uint32_t patches_a_side);
  std::string Bytes() const;

  uint32_t patches;
  std::vector<uint16_t> heights;
  std::vector<std::string> textures = {"meadow_grass"};
  // In the file's order.
  std::vector<Tile> tiles;
};

// A map with `body` from line 3 on. It is flat and 64 m wide, unless a .pmp
// file lies beside it.
std::string MapXml(const std::string& body);
std::string SettingsXml(const std::string& json);
// One entity a line. Each item is its content, and the uids count from 1.
std::string EntitiesXml(const std::vector<std::string>& items);
std::string Placed(const std::string& name, int player = 1);

Files::value_type TemplateFile(const std::string& name,
                               const std::string& attributes,
                               const std::string& content);

// A folder in which to write maps and game data, and import them.
class Workshop {
 public:
  std::filesystem::path Write(const Files& files,
                              const std::string& folder = ".") const;
  std::filesystem::path WriteZip(const Files& files) const;

  absl::StatusOr<Import> ImportXml(const std::string& xml) const;
  absl::StatusOr<Import> ImportPmp(const std::string& pmp) const;
  absl::StatusOr<Import> ImportWithData(const std::string& body,
                                        const Files& game_data) const;

 private:
  TempDir folder_;
};

// The entity or nonentity that had this uid in the map.
const v1::Entity& WithUid(const v1::Scenario& scenario, uint32_t uid);

// Whether the built-in game takes the scenario.
absl::Status Admitted(const v1::Scenario& scenario);

}  // namespace retake::zero_ad

#endif  // TESTS_ZERO_AD_FIXTURES_H_
