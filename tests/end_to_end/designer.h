#ifndef TESTS_END_TO_END_DESIGNER_H_
#define TESTS_END_TO_END_DESIGNER_H_

#include <sys/types.h>

#include <functional>
#include <string>

#include "editor_client/client/client.h"

// What tests of the client library do as an editor would.

namespace retake {

// A client with an id of its own.
client::Client Editor(const std::string& address, const std::string& user);

v1::Edit AddTree(double x, double z);
v1::Edit MoveTo(EntityId id, double x, double z);
v1::Transaction Only(const v1::Edit& edit);

// Takes in frames until `done` holds. Throws if it does not within two minutes.
void AdvanceUntil(client::SnapshotMirror& mirror,
                  const std::function<bool()>& done);

// The member who is `user` and watches. Empty if there is none.
v1::Member Watcher(const v1::SessionStatus& status, const std::string& user);

// The process that listens on a Unix socket.
pid_t ListenerAt(const std::string& address);

}  // namespace retake

#endif  // TESTS_END_TO_END_DESIGNER_H_
