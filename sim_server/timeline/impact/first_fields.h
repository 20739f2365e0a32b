#ifndef SIM_SERVER_TIMELINE_IMPACT_FIRST_FIELDS_H_
#define SIM_SERVER_TIMELINE_IMPACT_FIRST_FIELDS_H_

#include "retake/v1/impact.pb.h"
#include "sim_server/game/game.h"

namespace retake {

// Fills the report's `first_fields`, from two states of one tick.
absl::Status NameFirstFields(const World& before, const World& after,
                             v1::ImpactReport& report);

}  // namespace retake

#endif  // SIM_SERVER_TIMELINE_IMPACT_FIRST_FIELDS_H_
