#ifndef EDITOR_CLIENT_ZERO_AD_NAMES_H_
#define EDITOR_CLIENT_ZERO_AD_NAMES_H_

#include <string>
#include <string_view>

namespace retake::zero_ad {

// The key of a converted template, technology or the like. A hash keeps two
// names apart that differ only in what a scenario's names cannot hold.
std::string ScenarioName(std::string_view original);

// "civil_centre" for the class "CivilCentre".
std::string ClassName(std::string_view original);

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_NAMES_H_
