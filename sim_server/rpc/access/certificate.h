#ifndef SIM_SERVER_RPC_ACCESS_CERTIFICATE_H_
#define SIM_SERVER_RPC_ACCESS_CERTIFICATE_H_

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace retake::rpc {

// What a server shows in TLS. Both are PEM.
struct Certificate {
  // The server's own certificate comes first.
  std::string chain;
  std::string key;
  // In seconds since 1970 UTC. Only ReadCertificate sets it.
  int64_t expires = 0;
};

struct CertificateFiles {
  // Those that `retake-server access certificate` writes.
  static CertificateFiles In(const std::filesystem::path& folder) {
    return {folder / "certificate.pem", folder / "key.pem"};
  }

  std::filesystem::path chain;
  std::filesystem::path key;
};

// Self-signed, for these host names or IP addresses, and for loopback.
absl::StatusOr<Certificate> MakeCertificate(std::vector<std::string> hosts,
                                            int days);

// Refuses one that has expired, or whose key is another's.
absl::StatusOr<Certificate> ReadCertificate(const CertificateFiles& files);

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_ACCESS_CERTIFICATE_H_
