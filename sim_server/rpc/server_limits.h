#ifndef SIM_SERVER_RPC_SERVER_LIMITS_H_
#define SIM_SERVER_RPC_SERVER_LIMITS_H_

#include <cstdint>

namespace retake::rpc {

// Each is the server's option of the same name.
struct ServerLimits {
  // Room for an edit that sets a large part of a scenario.
  uint32_t max_message_mib = 16;
  uint32_t max_streams = 256;
  uint32_t max_user_streams = 32;
  uint32_t max_sessions = 256;
  uint32_t max_queued = 32;
  // In seconds.
  uint32_t peer_timeout = 30;
};

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_SERVER_LIMITS_H_
