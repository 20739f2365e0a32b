#ifndef SIM_SERVER_RTS_ECONOMY_PRODUCTION_H_
#define SIM_SERVER_RTS_ECONOMY_PRODUCTION_H_

#include <optional>
#include <string>
#include <string_view>

#include "sim_server/rts/systems/context.h"

// Training and research. Each `...Obstacle` says why the owner of the site in
// that row cannot order it now, or is empty.
namespace retake::rts {

// The rows of a building's queue in State::jobs.
struct Queue {
  Row begin = 0;
  Row end = 0;

  Row size() const { return end - begin; }
};
Queue QueueOf(const Jobs& jobs, EntityId building);

// Names the first prerequisite or resource that is lacking, or is empty.
std::string PurchaseObstacle(const State& state, PlayerNumber player,
                             const Names& prerequisites, const Amounts& cost);

// The population limit is no obstacle: the unit waits for room.
std::string TrainObstacle(Context& context, Row site,
                          std::string_view template_name);
std::string ResearchObstacle(Context& context, Row site,
                             std::string_view technology);

// These pay and queue. There must be no obstacle.
void Train(Context& context, Row site, std::string_view template_name);
void Research(Context& context, Row site, std::string_view technology);

// Empties the queue, if there is one, and refunds it.
void CancelJobs(State& state, EntityId building);

// How long a job takes, or nothing if its template or technology is gone.
std::optional<Tick> DurationOfJob(const State& state, Statics& statics,
                                  Row job);

// Works on the first job of every queue.
void RunQueues(Context& context);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_ECONOMY_PRODUCTION_H_
