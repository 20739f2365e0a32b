#ifndef TESTS_ZERO_AD_EXPORT_FIXTURE_H_
#define TESTS_ZERO_AD_EXPORT_FIXTURE_H_

#include <nlohmann/json.hpp>
#include <optional>
#include <pugixml.hpp>
#include <string>

#include "editor_client/zero_ad/export/export.h"
#include "tests/support/status_matchers.h"
#include "tests/zero_ad/fixtures.h"

namespace retake::zero_ad {

// Imports a map, lets the test edit the scenario, and reads what is exported
// without the importer.
class ExportFixture : public ::testing::Test, protected Workshop {
 protected:
  // `more` may hold "in.pmp".
  void ImportFiles(const std::string& body, const Files& more = {});
  absl::StatusOr<Export> TryExport() const;
  void ExportAndRead();

  v1::Entity& Imported(uint32_t uid);
  void Remove(uint32_t uid);
  // Each one gets a place of its own, by which TemplateOf finds it in the map.
  v1::Entity& Add(const std::string& name, uint32_t player = 0);

  std::string Text(const std::string& xpath) const;
  std::string TemplateOf(const v1::Entity& added) const;

  v1::Scenario scenario_;
  std::optional<std::filesystem::path> game_data_;
  std::filesystem::path out_ = Write({{"keep", ""}}, "scenarios") / "out.xml";
  Export exported_;
  std::string pmp_;
  nlohmann::json settings_;

 private:
  pugi::xml_document map_;
  int added_ = 0;
};

inline auto Warns(const std::string& text) {
  return ::testing::Field(&Export::warnings,
                          ::testing::Contains(::testing::HasSubstr(text)));
}

}  // namespace retake::zero_ad

#endif  // TESTS_ZERO_AD_EXPORT_FIXTURE_H_
