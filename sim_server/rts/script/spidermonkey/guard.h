#ifndef SIM_SERVER_RTS_SCRIPT_SPIDERMONKEY_GUARD_H_
#define SIM_SERVER_RTS_SCRIPT_SPIDERMONKEY_GUARD_H_

#include <cstdint>
#include <optional>
#include <string>

#include "sim_server/rts/script/engine.h"
#include "sim_server/rts/script/spidermonkey/library.h"
#include "sim_server/rts/script/spidermonkey/watchdog.h"

namespace retake::rts::javascript {

struct Fault {
  // 0 if it is not known.
  unsigned line = 0;
  std::string text;
};

// Holds the script in the current realm to its limits, while it lives. A stop
// is final: a script may catch the exception that comes with some, but runs no
// further, and its result must be thrown away.
class Guard {
 public:
  // Once for each context.
  static bool Install(JSContext* context);
  // Null if no script is running.
  static Guard* Of(JSContext* context);

  Guard(JSContext* context, Watchdog& watchdog, const Limits& limits);
  Guard(const Guard&) = delete;
  Guard& operator=(const Guard&) = delete;
  ~Guard();

  // These say whether the script may go on.
  bool Charge(uint64_t steps);
  bool Stop(std::string reason);

  // Why the script was stopped, if it was.
  std::optional<Fault> Verdict();
  uint64_t steps() const { return steps_; }

 private:
  struct ObjectWatcher;

  bool CheckMemory();
  bool StopForMemory();
  double BytesInUse();

  JSContext* const context_;
  Watchdog& watchdog_;
  const Limits limits_;
  uint64_t steps_ = 0;
  uint64_t requested_when_checked_;
  std::optional<Fault> fault_;
  // What SpiderMonkey threw when it ran out of stack or of room in a value.
  JS::PersistentRootedObject overflow_;
  JS::PersistentRootedObject memory_gauges_;
};

}  // namespace retake::rts::javascript

#endif  // SIM_SERVER_RTS_SCRIPT_SPIDERMONKEY_GUARD_H_
