#ifndef SIM_SERVER_RTS_SCRIPT_SPIDERMONKEY_IMPORTS_H_
#define SIM_SERVER_RTS_SCRIPT_SPIDERMONKEY_IMPORTS_H_

#include <cstdint>

#include "absl/status/status.h"

namespace retake::rts::javascript {

// Replaces functions of the C library for SpiderMonkey alone, which has no
// hooks for them:
// - pow, whose last bit varies with the processor, by one in software;
// - the allocators, by ones that refuse huge blocks. Otherwise one call of
//   `join`, `replaceAll` or `JSON.stringify` could take all memory.
// Call it once, before the library starts any thread.
absl::Status RedirectImports();

// The bytes that SpiderMonkey has asked for on this thread, freed or not.
uint64_t BytesRequested();

}  // namespace retake::rts::javascript

#endif  // SIM_SERVER_RTS_SCRIPT_SPIDERMONKEY_IMPORTS_H_
