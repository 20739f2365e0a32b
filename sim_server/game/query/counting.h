#ifndef SIM_SERVER_GAME_QUERY_COUNTING_H_
#define SIM_SERVER_GAME_QUERY_COUNTING_H_

#include "sim_server/game/query/functions.h"

// The functions that count entities. They leave out unfinished buildings.
namespace retake::query {

absl::StatusOr<Term> BindCount(const Call& call);
absl::StatusOr<Term> BindUnits(const Call& call);
absl::StatusOr<Term> BindArmy(const Call& call);
absl::StatusOr<Term> BindBuildings(const Call& call);

}  // namespace retake::query

#endif  // SIM_SERVER_GAME_QUERY_COUNTING_H_
