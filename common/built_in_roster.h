#ifndef COMMON_BUILT_IN_ROSTER_H_
#define COMMON_BUILT_IN_ROSTER_H_

#include "retake/v1/scenario.pb.h"

namespace retake {

// A scenario that holds only the built-in game's templates and civilisation.
// Clients need it too, to tell which of them a designer has changed.
const v1::Scenario& BuiltInRoster();

}  // namespace retake

#endif  // COMMON_BUILT_IN_ROSTER_H_
