#ifndef EDITOR_CLIENT_ZERO_AD_SETTINGS_H_
#define EDITOR_CLIENT_ZERO_AD_SETTINGS_H_

#include <cstdint>
#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "editor_client/zero_ad/warnings.h"
#include "editor_client/zero_ad/xml_file.h"
#include "retake/v1/scenario.pb.h"

namespace retake::zero_ad {

// Codes such as "athen", by player number.
using CivilisationCodes = std::map<uint32_t, std::string>;

// Sets the texts, seed, players, diplomacy and victory of `scenario` from the
// map's ScriptSettings. Returns the civilisations that the map names.
absl::StatusOr<CivilisationCodes> ImportSettings(const XmlFile& map,
                                                 v1::Scenario& scenario,
                                                 Warnings& warnings);

// Whether two players who are enemies in `stances`, the result of an import,
// each own an imported entity in `objects`.
bool HasImportedOpponents(const v1::Scenario& objects,
                          const v1::Scenario& stances);

// Takes conquest from a map on which it would end the game at once. 0 A.D. only
// looks for a winner once somebody has lost something.
void DropUnopposedConquest(v1::Scenario& scenario, Warnings& warnings);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_SETTINGS_H_
