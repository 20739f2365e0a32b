#ifndef SIM_SERVER_RTS_SCRIPT_WORLD_QUERIES_H_
#define SIM_SERVER_RTS_SCRIPT_WORLD_QUERIES_H_

#include <cstddef>
#include <span>
#include <string>

#include "sim_server/rts/script/world_call.h"

namespace retake::rts {

// A function of `world` that changes nothing. It answers in JSON.
struct WorldQuery {
  const char* name;
  size_t most_arguments;
  absl::StatusOr<std::string> (*answer)(const WorldCall& call);
};

std::span<const WorldQuery> WorldQueries();

// A JSON array of ids.
std::string IdsAsJson(std::span<const EntityId> ids);

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_SCRIPT_WORLD_QUERIES_H_
