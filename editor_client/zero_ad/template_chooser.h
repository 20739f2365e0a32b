#ifndef EDITOR_CLIENT_ZERO_AD_TEMPLATE_CHOOSER_H_
#define EDITOR_CLIENT_ZERO_AD_TEMPLATE_CHOOSER_H_

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "editor_client/zero_ad/catalogue.h"
#include "editor_client/zero_ad/civilisations.h"
#include "editor_client/zero_ad/game_data.h"
#include "editor_client/zero_ad/template_resolver.h"
#include "editor_client/zero_ad/warnings.h"
#include "retake/v1/scenario.pb.h"

namespace retake::zero_ad {

// Decides which template of the scenario stands for each one that a map names,
// and adds those that are not built in.
class TemplateChooser {
 public:
  // Without game data, it picks built-in templates.
  TemplateChooser(v1::Scenario& scenario, Warnings& warnings)
      : scenario_(scenario), warnings_(warnings) {}

  // From here on, it converts the real templates.
  absl::Status UseGameData(const GameData& game_data,
                           const CivilisationCodes& named);

  // The template for one entity, or "" if 0 A.D. would delete the entity.
  // Counts the entity in the warnings that apply to it.
  absl::StatusOr<std::string> Choose(const std::string& original,
                                     uint32_t player);

  // With game data, once every entity has its template: gives each player a
  // civilisation, with all that it can build, train and research.
  absl::Status AddCivilisations();

  // Records in the scenario which templates got another name.
  void KeepStandIns();

 private:
  struct Choice {
    std::string name;
    std::vector<std::string_view> warnings;
  };

  absl::StatusOr<Choice> FromGameData(const std::string& original,
                                      uint32_t player);
  absl::StatusOr<Choice> Convert(const std::string& name,
                                 const std::optional<TemplateNode>& resolved,
                                 uint32_t player);
  Choice FromBuiltIns(const std::string& original, std::string_view warning);

  v1::Scenario& scenario_;
  Warnings& warnings_;
  std::unique_ptr<TemplateResolver> resolver_;
  std::unique_ptr<Catalogue> catalogue_;
  Technologies technologies_;
  std::map<uint32_t, Civilisation> civilisations_;
  // By original name and owner.
  std::map<std::pair<std::string, uint32_t>, Choice> choices_;
};

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_TEMPLATE_CHOOSER_H_
