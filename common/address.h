#ifndef COMMON_ADDRESS_H_
#define COMMON_ADDRESS_H_

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "common/file_descriptor.h"

namespace retake {

// Where a server listens: a Unix socket, or a host and port.
struct Address {
  bool is_socket() const { return !socket.empty(); }
  // Whether only this machine can reach it.
  bool IsLocal() const;
  // The form that ParseAddress reads.
  std::string ToString() const;
  // The form that gRPC reads.
  std::string ToUri() const;
  // The file that the server on a socket keeps locked.
  std::filesystem::path LockFile() const;

  // Absolute.
  std::filesystem::path socket = {};
  // An IPv6 address has no brackets here.
  std::string host = {};
  uint16_t port = 0;
};

// IPv4 or IPv6, and not a name.
bool IsIpAddress(const std::string& host);

// Reads "HOST:PORT" or "unix:PATH".
absl::StatusOr<Address> ParseAddress(std::string_view text);

// The socket of the user's local server. Creates its private folder, and
// refuses one that another user could enter.
absl::StatusOr<Address> LocalServerAddress();

// Where the user's local server keeps its data.
absl::StatusOr<std::filesystem::path> LocalDataDirectory();

// A connection to a Unix socket. Not valid if nothing listens there.
FileDescriptor ConnectToSocket(const Address& address);

// The value of an environment variable. Empty if it is not set.
std::string EnvironmentValue(const char* name);

}  // namespace retake

#endif  // COMMON_ADDRESS_H_
