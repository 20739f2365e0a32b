#ifndef EDITOR_CLIENT_CLIENT_LOCAL_SERVER_H_
#define EDITOR_CLIENT_CLIENT_LOCAL_SERVER_H_

#include <stop_token>
#include <string>

#include "absl/status/statusor.h"
#include "common/address.h"

namespace retake::client {

// The address of the user's local server. If none runs, this starts the
// retake-server beside this program, or else the one on PATH, and waits until
// it listens. That server outlives the caller. Of clients that race, one starts
// it. `stop` ends the waiting. `game` is as in ClientOptions.
absl::StatusOr<Address> EnsureLocalServer(const std::string& game,
                                          const std::stop_token& stop = {});

bool LocalServerRuns(const std::string& game);

// Asks the user's local server to shut down, and waits until it has. False if
// none was running.
absl::StatusOr<bool> StopLocalServer(const std::string& game = "");

}  // namespace retake::client

#endif  // EDITOR_CLIENT_CLIENT_LOCAL_SERVER_H_
