#ifndef SIM_SERVER_RTS_SCRIPT_SPIDERMONKEY_RUNTIME_H_
#define SIM_SERVER_RTS_SCRIPT_SPIDERMONKEY_RUNTIME_H_

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "sim_server/rts/script/spidermonkey/library.h"
#include "sim_server/rts/script/spidermonkey/watchdog.h"

namespace retake::rts::javascript {

// One thread's SpiderMonkey context. Nothing in it that a script can see
// outlives the script.
class ThreadRuntime {
 public:
  // Made on first use, and freed when the thread ends.
  static absl::StatusOr<ThreadRuntime*> OfThisThread();

  explicit ThreadRuntime(JSContext* context);
  ThreadRuntime(const ThreadRuntime&) = delete;
  ThreadRuntime& operator=(const ThreadRuntime&) = delete;
  ~ThreadRuntime();

  JSContext* context() const { return context_; }
  Watchdog& watchdog() { return *watchdog_; }

  // Compiles a program or, if it has a `return`, the body of a function, into
  // the current realm. Null leaves an exception pending.
  JSScript* Compile(std::string_view source);

  // Frees the realms of earlier calls, if it is time to. Call it outside any.
  void Tidy();

 private:
  JSContext* const context_;
  std::optional<JS::AutoDisableGenerationalGC> no_nursery_;
  std::optional<Watchdog> watchdog_;
  std::map<std::string, RefPtr<JS::Stencil>, std::less<>> stencils_;
  size_t cached_bytes_ = 0;
  int dead_realms_ = 0;
  uint64_t requested_when_tidied_ = 0;
};

}  // namespace retake::rts::javascript

#endif  // SIM_SERVER_RTS_SCRIPT_SPIDERMONKEY_RUNTIME_H_
