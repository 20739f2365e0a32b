#include "sim_server/rts/script/spidermonkey/guard.h"

#include <fmt/format.h>

#include <string_view>
#include <utility>

#include "sim_server/rts/script/spidermonkey/imports.h"

namespace retake::rts::javascript {

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wnon-virtual-dtor"
// Sees each object as it is made. Nothing else tells of a stack overflow that
// the script catches, or of an async function that swallows an exception.
struct Guard::ObjectWatcher final : js::AllocationMetadataBuilder {
  JSObject* build(JSContext* context, JS::HandleObject object,
                  js::AutoEnterOOMUnsafeRegion& /*region*/) const override {
    Guard* guard = Of(context);
    if (guard == nullptr || guard->fault_) return nullptr;
    const std::string_view kind = JS::GetClass(object)->name;
    if (kind == "InternalError") {
      guard->overflow_ = object;
      guard->Stop("the script made a value that is too large");
    } else if (kind == "Promise") {
      guard->Stop("a script cannot use promises, `async` or `import`");
    }
    return nullptr;
  }
};
#pragma GCC diagnostic pop

bool Guard::Install(JSContext* context) {
  JS::SetOutOfMemoryCallback(
      context,
      [](JSContext* starved, void* /*data*/) {
        if (Guard* guard = Of(starved)) guard->StopForMemory();
      },
      nullptr);
  return JS_AddInterruptCallback(context, [](JSContext* interrupted) {
    Guard* guard = Of(interrupted);
    if (guard == nullptr) return true;
    // The urgent form would make regular expressions start again for ever.
    JS_RequestInterruptCallbackCanWait(interrupted);
    return guard->Charge(1);
  });
}

Guard* Guard::Of(JSContext* context) {
  return static_cast<Guard*>(JS_GetContextPrivate(context));
}

Guard::Guard(JSContext* context, Watchdog& watchdog, const Limits& limits)
    : context_(context),
      watchdog_(watchdog),
      limits_(limits),
      requested_when_checked_(BytesRequested()),
      overflow_(context),
      memory_gauges_(context) {
  static constexpr ObjectWatcher kWatcher;
  // An urgent request left from the last script would count as a step.
  JS_CheckForInterrupt(context);
  js::SetAllocationMetadataBuilder(context, &kWatcher);
  JS_SetContextPrivate(context, this);
  JS_RequestInterruptCallbackCanWait(context);
  watchdog_.Arm(limits.processor_time);
}

Guard::~Guard() {
  watchdog_.Disarm();
  JS_SetContextPrivate(context_, nullptr);
}

bool Guard::Charge(uint64_t steps) {
  constexpr uint64_t kStepsPerCheck = 4096;
  constexpr uint64_t kBytesPerCheck = 4 << 20;
  if (fault_) return false;
  const uint64_t before = std::exchange(steps_, steps_ + steps);
  if (steps_ > limits_.steps) {
    return Stop(fmt::format(
        "the script took more than {} steps; does a loop never end?",
        limits_.steps));
  }
  if (watchdog_.expired()) {
    return Stop(fmt::format(
        "the script ran for more than {} s",
        std::chrono::duration<double>(limits_.processor_time).count()));
  }
  const bool due = before / kStepsPerCheck != steps_ / kStepsPerCheck ||
                   BytesRequested() - requested_when_checked_ > kBytesPerCheck;
  return !due || CheckMemory();
}

bool Guard::Stop(std::string reason) {
  if (!fault_) {
    fault_.emplace().text = std::move(reason);
    JS::DescribeScriptedCaller(context_, nullptr, &fault_->line);
  }
  return false;
}

std::optional<Fault> Guard::Verdict() {
  if (overflow_ != nullptr) {
    const JSErrorReport* report = JS_ErrorFromException(context_, overflow_);
    if (report != nullptr && report->errorNumber == JSMSG_OVER_RECURSED) {
      fault_->text = "too much recursion";
    }
  }
  return fault_;
}

bool Guard::CheckMemory() {
  // The margin keeps a script near the limit from collecting at every check.
  constexpr double kMargin = 1.25;
  const auto limit = static_cast<double>(limits_.memory_bytes);
  if (BytesInUse() > limit * kMargin) {
    JS_GC(context_);
    if (BytesInUse() > limit) return StopForMemory();
  }
  requested_when_checked_ = BytesRequested();
  return !fault_;
}

bool Guard::StopForMemory() {
  return Stop(fmt::format("the script needs more than {} MiB of memory",
                          limits_.memory_bytes >> 20));
}

double Guard::BytesInUse() {
  const auto failed = [this] {
    StopForMemory();
    JS_ClearPendingException(context_);
    return 0.0;
  };
  JS::RootedValue value(context_);
  if (memory_gauges_ == nullptr) {
    const JS::RootedObject all(context_, js::gc::NewMemoryInfoObject(context_));
    if (all == nullptr || !JS_GetProperty(context_, all, "zone", &value))
      return failed();
    memory_gauges_ = &value.toObject();
  }
  double bytes = 0;
  for (const char* gauge : {"gcBytes", "mallocBytes"}) {
    if (!JS_GetProperty(context_, memory_gauges_, gauge, &value))
      return failed();
    bytes += value.toNumber();
  }
  return bytes;
}

}  // namespace retake::rts::javascript
