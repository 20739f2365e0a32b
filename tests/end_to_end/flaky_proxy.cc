#include "tests/end_to_end/flaky_proxy.h"

#include <arpa/inet.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "tests/support/status_matchers.h"

namespace retake {

FlakyProxy::FlakyProxy(const std::string& server)
    : server_(Must(ParseAddress(server))),
      listener_(
          socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
  sockaddr_in local = {};
  local.sin_family = AF_INET;
  local.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  auto* name = reinterpret_cast<sockaddr*>(&local);
  socklen_t size = sizeof(local);
  if (bind(listener_.get(), name, size) != 0 ||
      listen(listener_.get(), 16) != 0 ||
      getsockname(listener_.get(), name, &size) != 0) {
    throw std::system_error(errno, std::generic_category(), "proxy");
  }
  address_ = fmt::format("127.0.0.1:{}", ntohs(local.sin_port));
  thread_ = std::jthread([this](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      Serve();
      std::this_thread::sleep_for(std::chrono::microseconds(300));
    }
  });
}

std::string FlakyProxy::Sent() {
  const std::lock_guard lock(mutex_);
  return sent_;
}

void FlakyProxy::DropReplies() {
  const std::lock_guard lock(mutex_);
  dropping_ = true;
}

void FlakyProxy::Cut() {
  const std::lock_guard lock(mutex_);
  pipes_.clear();
  dropping_ = false;
  cut_ = true;
}

void FlakyProxy::Restore() {
  const std::lock_guard lock(mutex_);
  cut_ = false;
}

void FlakyProxy::Serve() {
  const std::lock_guard lock(mutex_);
  FileDescriptor client(
      accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC));
  if (client.valid() && !cut_)
    pipes_.push_back({std::move(client), ConnectToSocket(server_)});
  std::erase_if(pipes_, [&](const Pipe& pipe) {
    return !Relay(pipe.client, &pipe.server, &sent_) ||
           !Relay(pipe.server, dropping_ ? nullptr : &pipe.client, nullptr);
  });
}

bool FlakyProxy::Relay(const FileDescriptor& from, const FileDescriptor* to,
                       std::string* copy) {
  std::array<char, 1 << 15> buffer;
  const ssize_t size =
      recv(from.get(), buffer.data(), buffer.size(), MSG_DONTWAIT);
  if (size <= 0) return size < 0 && errno == EAGAIN;
  if (copy != nullptr) copy->append(buffer.data(), size);
  return to == nullptr ||
         send(to->get(), buffer.data(), size, MSG_NOSIGNAL) == size;
}

}  // namespace retake
