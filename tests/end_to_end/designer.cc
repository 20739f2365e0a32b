#include "tests/end_to_end/designer.h"

#include <sys/socket.h>

#include <condition_variable>
#include <mutex>
#include <stdexcept>
#include <thread>

#include "common/address.h"
#include "tests/support/status_matchers.h"

namespace retake {

client::Client Editor(const std::string& address, const std::string& user) {
  return Must(client::Client::Connect({.address = address,
                                       .user = user,
                                       .client = RandomUuid(),
                                       .patience = std::chrono::minutes(2)}));
}

v1::Edit AddTree(double x, double z) {
  v1::Edit edit;
  v1::Entity& tree = *edit.mutable_world()->mutable_add()->mutable_entity();
  tree.set_template_("tree");
  tree.set_x(x);
  tree.set_z(z);
  return edit;
}

v1::Edit MoveTo(EntityId id, double x, double z) {
  v1::Edit edit;
  v1::WorldEdit::Update& update = *edit.mutable_world()->mutable_update();
  update.set_id(id);
  update.mutable_to()->set_x(x);
  update.mutable_to()->set_z(z);
  return edit;
}

v1::Transaction Only(const v1::Edit& edit) {
  v1::Transaction transaction;
  *transaction.add_edits() = edit;
  return transaction;
}

void AdvanceUntil(client::SnapshotMirror& mirror,
                  const std::function<bool()>& done) {
  const std::jthread watchdog([&](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, std::chrono::minutes(2),
                                           [] { return false; });
    if (!stop.stop_requested()) mirror.Cancel();
  });
  while (!done()) Must(mirror.Advance());
}

v1::Member Watcher(const v1::SessionStatus& status, const std::string& user) {
  for (const v1::Member& member : status.members()) {
    if (member.user() == user && member.watching()) return member;
  }
  return {};
}

pid_t ListenerAt(const std::string& address) {
  const FileDescriptor connection =
      ConnectToSocket(Must(ParseAddress(address)));
  ucred listener = {};
  socklen_t size = sizeof(listener);
  if (getsockopt(connection.get(), SOL_SOCKET, SO_PEERCRED, &listener, &size) !=
          0 ||
      listener.pid <= 0)
    throw std::runtime_error("nothing listens at " + address);
  return listener.pid;
}

}  // namespace retake
