#ifndef SIM_SERVER_RPC_QUOTA_H_
#define SIM_SERVER_RPC_QUOTA_H_

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace retake::rpc {

// Counts how many of something each holder has, and refuses one too many. Safe
// to use from any thread.
class Quota {
 public:
  // Gives its place back when it is destroyed.
  using Ticket = std::shared_ptr<void>;

  // `option` and `problem` are as for OverLimit.
  Quota(std::string_view option, uint32_t most, std::string_view problem)
      : option_(option), most_(most), problem_(problem) {}

  absl::StatusOr<Ticket> Take(const std::string& holder);

 private:
  const std::string option_;
  const uint32_t most_;
  const std::string problem_;
  std::mutex mutex_;
  std::map<std::string, uint32_t> held_;  // mutex_
};

}  // namespace retake::rpc

#endif  // SIM_SERVER_RPC_QUOTA_H_
