#ifndef SIM_SERVER_RTS_SCRIPT_ENGINE_H_
#define SIM_SERVER_RTS_SCRIPT_ENGINE_H_

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

// Runs JavaScript so that it repeats exactly, and knows nothing of the game.
// Any thread may call it. A script's fault is kInvalidArgument and starts with
// "line N: ".
namespace retake::rts::javascript {

struct Limits {
  // A step is a turn of a loop, a return, a `catch` or a `finally`. The count
  // is the same on every machine, which the other limits cannot promise.
  uint64_t steps = 2'000'000;
  size_t memory_bytes = size_t{64} << 20;
  std::chrono::milliseconds processor_time{5000};
  // Of `state`, and of each argument for the host.
  size_t json_bytes = size_t{1} << 20;
};

// All that a script can reach beyond the language.
class Host {
 public:
  virtual ~Host() = default;

  // Answers a function of `world`, by its place in Request::functions. The
  // arguments and the result are JSON without spaces, and an empty result is
  // `undefined`. kInvalidArgument becomes an exception, and any other error
  // stops the script.
  virtual absl::StatusOr<std::string> Call(
      size_t function, std::span<const std::string> arguments) = 0;
  // The bits for the next Math.random().
  virtual uint64_t Draw() = 0;
};

struct Request {
  std::string_view source;
  // The global `state`, as a JSON object. Empty stands for {}.
  std::string_view state_json;
  bool state_is_read_only = false;
  // The global `world`: its values as a JSON object, and its functions.
  std::string_view world_json = "{}";
  std::span<const std::string> functions;
  Limits limits;
};

struct Outcome {
  // Whether the script's value is truthy.
  bool truth = false;
  // The new `state`. Empty if it is {}, or was read-only.
  std::string state_json;
  uint64_t steps = 0;
};

absl::Status CheckSyntax(std::string_view source);

absl::StatusOr<Outcome> Run(const Request& request, Host& host);

}  // namespace retake::rts::javascript

#endif  // SIM_SERVER_RTS_SCRIPT_ENGINE_H_
