#ifndef SIM_SERVER_RPC_ADDRESS_CLAIM_H_
#define SIM_SERVER_RPC_ADDRESS_CLAIM_H_

#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "common/address.h"
#include "common/file_lock.h"

namespace retake::rpc {

// The right to listen on an address. gRPC alone would take a socket away from
// a running server, and does not say why a port cannot be had.
class AddressClaim {
 public:
  // Refuses an address that is in use. A socket that a dead server left behind
  // counts as free. `option` is the one that gave the address.
  static absl::StatusOr<AddressClaim> Make(
      const Address& address, std::string_view option = "--listen");

  const Address& address() const { return address_; }

 private:
  AddressClaim(Address address, std::optional<FileLock> lock)
      : address_(std::move(address)), lock_(std::move(lock)) {}

  Address address_;
  std::optional<FileLock> lock_;
};

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_ADDRESS_CLAIM_H_
