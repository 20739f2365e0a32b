#ifndef EDITOR_CLIENT_ZERO_AD_CATALOGUE_H_
#define EDITOR_CLIENT_ZERO_AD_CATALOGUE_H_

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "editor_client/zero_ad/civilisations.h"
#include "editor_client/zero_ad/technologies.h"
#include "editor_client/zero_ad/template_conversion.h"
#include "editor_client/zero_ad/template_resolver.h"
#include "editor_client/zero_ad/warnings.h"
#include "retake/v1/scenario.pb.h"

namespace retake::zero_ad {

// The real templates of a scenario, and how they lead to one another and to
// technologies.
class Catalogue {
 public:
  Catalogue(TemplateResolver& resolver, Clearances clearances,
            v1::Scenario& scenario, Warnings& warnings)
      : resolver_(resolver),
        clearances_(std::move(clearances)),
        scenario_(scenario),
        warnings_(warnings) {}

  // Converts a template for an owner whose civilisation is `code`, or "" for
  // none. Returns its name in the scenario.
  absl::StatusOr<std::string> Add(const std::string& original,
                                  const TemplateNode& resolved,
                                  const std::string& code);

  // Adds all that the players can go on to build, train and research.
  absl::Status Complete(const std::map<uint32_t, Civilisation>& civilisations,
                        Technologies& technologies);

 private:
  struct Entry {
    TemplateNode resolved;
    // The scenario's names for what it builds or trains.
    std::vector<std::string> products;
  };

  absl::Status CloseRoster(const std::string& code);
  absl::Status AddProducts(Entry& maker, bool is_unit, const std::string& code);
  absl::Status AddCivilisation(const std::string& code,
                               const std::vector<uint32_t>& players,
                               Technologies& technologies);
  void LinkProducts(const Technologies& technologies);
  void LinkResearch(const Technologies& technologies);

  TemplateResolver& resolver_;
  Clearances clearances_;
  v1::Scenario& scenario_;
  Warnings& warnings_;
  // By the scenario's name.
  std::map<std::string, Entry> entries_;
  // The templates that each civilisation's players have or can get, by code.
  std::map<std::string, std::set<std::string>> rosters_;
  std::set<std::string> left_out_;
};

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_CATALOGUE_H_
