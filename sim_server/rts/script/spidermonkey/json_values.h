#ifndef SIM_SERVER_RTS_SCRIPT_SPIDERMONKEY_JSON_VALUES_H_
#define SIM_SERVER_RTS_SCRIPT_SPIDERMONKEY_JSON_VALUES_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "sim_server/rts/script/spidermonkey/library.h"

namespace retake::rts::javascript {

enum class Fidelity : uint8_t {
  // The data is kept.
  kData,
  // So is all else that a script could notice: no object is in it twice, or is
  // frozen.
  kExact,
};

// Writes `value` as JSON, with properties in their own order, and runs none of
// the script's code. What JSON would lose is an error, which gives its path
// from `name`.
absl::StatusOr<std::string> StoreValue(JSContext* context,
                                       JS::HandleValue value,
                                       std::string_view name, Fidelity fidelity,
                                       size_t most_bytes);

// False leaves an exception pending.
bool RestoreValue(JSContext* context, std::string_view json,
                  JS::MutableHandleValue value);

}  // namespace retake::rts::javascript

#endif  // SIM_SERVER_RTS_SCRIPT_SPIDERMONKEY_JSON_VALUES_H_
