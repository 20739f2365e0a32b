#ifndef TESTS_ACCESS_HOST_H_
#define TESTS_ACCESS_HOST_H_

#include <gmock/gmock.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tests/access/raw_call.h"
#include "tests/support/process.h"
#include "tests/support/temp_dir.h"

namespace retake {

inline auto IsUnauthenticated(const std::string& text) {
  return FailsWith(absl::StatusCode::kUnauthenticated, text);
}
inline auto IsForbidden(const std::string& text) {
  return FailsWith(absl::StatusCode::kPermissionDenied, text);
}

// A real retake-server on loopback, with TLS and tokens.
class Host : public testing::Test {
 protected:
  Host();

  std::filesystem::path Data() const { return folder_.path() / "data"; }
  // Runs `retake-server access` on the server's data.
  Finished Access(std::vector<std::string> words) const;
  // A route with a new token.
  Route Issue(const std::string& user, const std::string& role) const;
  // A route with none.
  Route Stranger() const;

  void Start(std::vector<std::string> options = {},
             const Environment& environment = {});
  Finished Stop();
  // Every record of the stopped server.
  std::map<std::string, std::string> StoredWork() const;

 private:
  TempDir folder_;
  std::optional<ServerProcess> server_;
};

}  // namespace retake

#endif  // TESTS_ACCESS_HOST_H_
