#include "sim_server/rpc/address_claim.h"

#include <netdb.h>
#include <sys/socket.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <memory>
#include <string>

#include "common/status.h"

namespace retake::rpc {
namespace {

absl::StatusOr<FileLock> ClaimSocket(const Address& address) {
  std::error_code ignored;
  if (!std::filesystem::is_directory(address.socket.parent_path(), ignored)) {
    return BadInput("its folder does not exist; create it first");
  }
  const auto found = std::filesystem::symlink_status(address.socket, ignored);
  if (std::filesystem::exists(found) && !std::filesystem::is_socket(found)) {
    return BadInput("that path exists and is not a socket; choose another");
  }
  absl::StatusOr<FileLock> lock = FileLock::Acquire(address.LockFile());
  if (absl::IsFailedPrecondition(lock.status())) {
    return Refused(
        "it is in use by another server ({}); stop that one, or choose another "
        "address with --listen",
        MessageOf(lock.status()));
  }
  if (lock.ok() && ConnectToSocket(address).valid()) {
    return Refused(
        "it is in use by another program; choose another address with "
        "--listen");
  }
  return lock;
}

absl::Status CheckPortIsFree(const Address& address, std::string_view option) {
  addrinfo hints = {};
  hints.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV;
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (const int error =
          getaddrinfo(address.host.c_str(),
                      std::to_string(address.port).c_str(), &hints, &found);
      error != 0) {
    return BadInput(
        "{}; give an IP address of this machine, or 0.0.0.0 for all",
        gai_strerror(error));
  }
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(found,
                                                                 freeaddrinfo);
  const FileDescriptor probe(
      socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
  // As gRPC does, so that a dead server's connections do not hold the port.
  const int reuse = 1;
  if (probe.valid() &&
      setsockopt(probe.get(), SOL_SOCKET, SO_REUSEADDR, &reuse,
                 sizeof(reuse)) == 0 &&
      bind(probe.get(), found->ai_addr, found->ai_addrlen) == 0) {
    return absl::OkStatus();
  }
  return Refused("{}; choose another address with {}",
                 errno == EADDRINUSE ? "the port is in use by another server"
                                     : std::strerror(errno),
                 option);
}

}  // namespace

absl::StatusOr<AddressClaim> AddressClaim::Make(const Address& address,
                                                std::string_view option) {
  const std::string place = "cannot listen on " + address.ToString();
  if (!address.is_socket()) {
    RETURN_IF_ERROR(At(place, CheckPortIsFree(address, option)));
    return AddressClaim(address, std::nullopt);
  }
  absl::StatusOr<FileLock> lock = ClaimSocket(address);
  RETURN_IF_ERROR(At(place, lock.status()));
  return AddressClaim(address, *std::move(lock));
}

}  // namespace retake::rpc
