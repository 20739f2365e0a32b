#ifndef SIM_SERVER_RTS_STATE_UNIT_ACTIONS_H_
#define SIM_SERVER_RTS_STATE_UNIT_ACTIONS_H_

#include "sim_server/rts/state/state.h"

// Changes to a unit that touch several columns, which must stay in step.
namespace retake::rts {

inline void Steer(Units& units, Row row, Gait gait, Point towards) {
  units.gait[row] = gait;
  units.steer[row] = towards;
}

// Stops walking. A unit with a task plans afresh at its next step.
inline void Halt(Units& units, Row row) {
  Steer(units, row, Gait::kHalted, {});
}

inline void SetRoute(Units& units, Row row, uint64_t waypoint, Point goal) {
  units.waypoint[row] = waypoint;
  units.goal[row] = goal;
  units.stalled[row] = 0;
}

// Drops the task and the target.
inline void Rest(Units& units, Row row) {
  units.task[row] = Task::kIdle;
  units.target[row] = 0;
  units.chase_at[row] = 0;
  SetRoute(units, row, 0, {});
  Halt(units, row);
}

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_STATE_UNIT_ACTIONS_H_
