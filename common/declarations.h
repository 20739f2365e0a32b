#ifndef COMMON_DECLARATIONS_H_
#define COMMON_DECLARATIONS_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "common/ids.h"
#include "retake/v1/game_info.pb.h"
#include "retake/v1/input.pb.h"
#include "retake/v1/snapshot.pb.h"

// Looks up what a game declares, for the server and its clients alike.
namespace retake {

using TemplatePicks = google::protobuf::RepeatedPtrField<std::string>;

// The size of the largest number that a property or argument can hold. Every
// whole number up to it is exact.
inline constexpr double kLargestValue = 1e15;

// Whether `picks` is empty, or has the template's name or one of its classes.
bool Picks(const TemplatePicks& picks, const v1::Scenario& statics,
           const std::string& template_name);

// The names of all that it picks, sorted.
std::vector<std::string> TemplatesPickedBy(const TemplatePicks& picks,
                                           const v1::Scenario& statics);

// Empty if the scene has no such object.
std::string TemplateNameOf(const v1::Scene& scene, EntityId id);

// In the game's order. An empty `template_name` stands for any template.
std::vector<const v1::Parameter*> PropertiesOf(
    const v1::GameInfo& game, v1::Property::Holder holder,
    const v1::Scenario& statics, const std::string& template_name = "");

// Null if there is none of that name.
const v1::OrderKind* FindOrderKind(const v1::GameInfo& game,
                                   std::string_view name);
// Whether the game lists this standard order.
bool Takes(const v1::GameInfo& game, v1::Order::ActionCase action);
// Whether its orders gather or spend the four resources.
bool HasEconomy(const v1::GameInfo& game);

// The texts that a choice or template parameter allows.
std::vector<std::string> ChoicesOf(const v1::Parameter& parameter,
                                   const v1::Scenario& statics);
// Such as "a whole number from 1 to 5".
std::string ValuesAllowed(const v1::Parameter& parameter);
// Such as 12, true or 'fast'.
std::string ValueText(const v1::Value& value);

}  // namespace retake

#endif  // COMMON_DECLARATIONS_H_
