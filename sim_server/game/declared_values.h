#ifndef SIM_SERVER_GAME_DECLARED_VALUES_H_
#define SIM_SERVER_GAME_DECLARED_VALUES_H_

#include <string>

#include "retake/v1/game_info.pb.h"
#include "retake/v1/input.pb.h"
#include "retake/v1/snapshot.pb.h"
#include "sim_server/game/checker.h"

// Checks values and orders against what a game declares.
namespace retake {

using NamedValues = google::protobuf::Map<std::string, v1::Value>;

// What holds whatever a game declares: each has a name and is safe to compute
// with. Only where `may_be_empty` can one hold nothing.
void CheckValuesAreSafe(const NamedValues& values, bool may_be_empty,
                        const Checker& check);

absl::Status CheckValueFits(const v1::Value& value,
                            const v1::Parameter& parameter,
                            const v1::Scenario& statics);

// One property of a part of the scenario.
struct PropertyUse {
  v1::Property::Holder holder;
  // Of a template or entity. Empty: any.
  const std::string& template_name;
  const std::string& name;
  const v1::Value& value;
};
absl::Status CheckPropertyFits(const PropertyUse& use, const v1::GameInfo& game,
                               const v1::Scenario& statics);

// The properties that an intervention gives an object of `scene`, or a new one.
absl::Status CheckInterventionFits(const v1::WorldEdit& edit,
                                   const v1::Scene& scene,
                                   const v1::GameInfo& game,
                                   const v1::Scenario& statics);

// That the game takes a new order, with these arguments.
absl::Status CheckOrderIsDeclared(const v1::Order& order,
                                  const v1::GameInfo& game,
                                  const v1::Scenario& statics);

}  // namespace retake

#endif  // SIM_SERVER_GAME_DECLARED_VALUES_H_
