#ifndef SIM_SERVER_RTS_BUILT_IN_H_
#define SIM_SERVER_RTS_BUILT_IN_H_

#include "retake/v1/scenario.pb.h"

namespace retake::rts {

// A scenario that holds only the built-in templates and civilisation.
const v1::Scenario& BuiltIn();

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_BUILT_IN_H_
