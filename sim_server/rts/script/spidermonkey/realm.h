#ifndef SIM_SERVER_RTS_SCRIPT_SPIDERMONKEY_REALM_H_
#define SIM_SERVER_RTS_SCRIPT_SPIDERMONKEY_REALM_H_

#include "sim_server/rts/script/spidermonkey/library.h"

namespace retake::rts::javascript {

// The global object of a new realm, which shares nothing with any other. It has
// only the parts of the language that repeat exactly, and `random` for its
// Math.random. Null if memory has run out.
JSObject* NewRealm(JSContext* context, JSNative random);

}  // namespace retake::rts::javascript

#endif  // SIM_SERVER_RTS_SCRIPT_SPIDERMONKEY_REALM_H_
