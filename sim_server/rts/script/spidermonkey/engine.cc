#include "sim_server/rts/script/engine.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/rts/script/spidermonkey/guard.h"
#include "sim_server/rts/script/spidermonkey/json_values.h"
#include "sim_server/rts/script/spidermonkey/realm.h"
#include "sim_server/rts/script/spidermonkey/runtime.h"

namespace retake::rts::javascript {
namespace {

// The call under way on this thread.
struct ActiveCall {
  const Request& request;
  Host& host;
};
thread_local const ActiveCall* active_call = nullptr;

// A fault with no line of its own is put at the script's end.
absl::Status ErrorOf(const Fault& fault, std::string_view source) {
  constexpr size_t kLongestText = 600;
  source = source.substr(0, source.find_last_not_of(" \t\r\n") + 1);
  unsigned last = 1;
  for (size_t i = 0; i < source.size(); ++i) {
    if (source[i] == '\n' || (source[i] == '\r' && source[i + 1] != '\n'))
      ++last;
  }
  const std::string_view text = fault.text;
  return BadInput("line {}: {}{}",
                  fault.line == 0 ? last : std::min(fault.line, last),
                  Printable(text.substr(0, kLongestText)),
                  text.size() > kLongestText ? "..." : "");
}

Fault TakeException(JSContext* context, bool state_is_read_only = false) {
  constexpr std::array<unsigned, 6> kWritesToFrozen = {
      JSMSG_READ_ONLY,
      JSMSG_CANT_DELETE,
      JSMSG_OBJECT_NOT_EXTENSIBLE,
      JSMSG_CANT_DEFINE_PROP_OBJECT_NOT_EXTENSIBLE,
      JSMSG_CANT_REDEFINE_ARRAY_LENGTH,
      JSMSG_CANT_DEFINE_PAST_ARRAY_LENGTH};
  JS::ExceptionStack thrown(context);
  JS::ErrorReportBuilder builder(context);
  const bool described =
      JS_IsExceptionPending(context) &&
      JS::StealPendingExceptionStack(context, &thrown) &&
      builder.init(context, thrown, JS::ErrorReportBuilder::NoSideEffects);
  JS_ClearPendingException(context);
  if (!described) return {0, "the script engine ran out of memory"};
  Fault fault = {builder.report()->lineno, builder.toStringResult().c_str()};
  if (builder.report()->errorNumber == JSMSG_CSP_BLOCKED_FUNCTION) {
    fault.text = "a script cannot make code out of text";
  } else if (state_is_read_only &&
             std::count(kWritesToFrozen.begin(), kWritesToFrozen.end(),
                        builder.report()->errorNumber) > 0) {
    fault.text += " (a condition cannot change `state`)";
  }
  return fault;
}

bool DrawRandom(JSContext* /*context*/, unsigned count, JS::Value* values) {
  const auto fraction = static_cast<double>(active_call->host.Draw() >> 11);
  JS::CallArgsFromVp(count, values).rval().setNumber(fraction * 0x1p-53);
  return true;
}

// Adds the bytes that pass either way to `traffic`.
absl::StatusOr<std::string> AskHost(JSContext* context, size_t function,
                                    const JS::CallArgs& call, size_t& traffic) {
  unsigned count = call.length();
  while (count > 0 && call[count - 1].isUndefined()) --count;
  std::vector<std::string> arguments;
  for (unsigned i = 0; i < count; ++i) {
    ASSIGN_OR_RETURN(std::string json,
                     StoreValue(context, call[i], "argument", Fidelity::kData,
                                active_call->request.limits.json_bytes));
    traffic += json.size();
    arguments.push_back(std::move(json));
  }
  ASSIGN_OR_RETURN(std::string reply,
                   active_call->host.Call(function, arguments));
  traffic += reply.size();
  return reply;
}

bool CallWorld(JSContext* context, unsigned count, JS::Value* values) {
  constexpr uint64_t kStepsPerCall = 50;
  constexpr uint64_t kBytesPerStep = 16;
  const JS::CallArgs call = JS::CallArgsFromVp(count, values);
  const size_t function =
      js::GetFunctionNativeReserved(&call.callee(), 0).toInt32();
  Guard& guard = *Guard::Of(context);
  if (!guard.Charge(kStepsPerCall)) return false;
  size_t traffic = 0;
  const absl::StatusOr<std::string> reply =
      AskHost(context, function, call, traffic);
  if (!guard.Charge(traffic / kBytesPerStep)) return false;
  if (reply.ok()) {
    call.rval().setUndefined();
    return reply->empty() || RestoreValue(context, *reply, call.rval());
  }
  const std::string text =
      fmt::format("world.{}: {}", active_call->request.functions[function],
                  MessageOf(reply.status()));
  if (!absl::IsInvalidArgument(reply.status())) return guard.Stop(text);
  JS_ReportErrorUTF8(context, "%s", Printable(text).c_str());
  return false;
}

constexpr unsigned kFixed = JSPROP_PERMANENT | JSPROP_READONLY;

bool DefineWorld(JSContext* context, JS::HandleObject global,
                 const Request& request) {
  JS::RootedValue value(context);
  if (!RestoreValue(context, request.world_json, &value)) return false;
  const JS::RootedObject world(context, &value.toObject());
  for (size_t i = 0; i < request.functions.size(); ++i) {
    JSFunction* function = js::DefineFunctionWithReserved(
        context, world, request.functions[i].c_str(), CallWorld, 0,
        JSPROP_ENUMERATE);
    if (function == nullptr) return false;
    js::SetFunctionNativeReserved(JS_GetFunctionObject(function), 0,
                                  JS::Int32Value(static_cast<int32_t>(i)));
  }
  return JS_FreezeObject(context, world) &&
         JS_DefineProperty(context, global, "world", world, kFixed);
}

// Writing it out again proves that a state from a file is one that a script
// could have stored, and so is not too deep to freeze.
bool DefineState(JSContext* context, JS::HandleObject global,
                 const Request& request) {
  JS::RootedValue value(context);
  if (!RestoreValue(context,
                    request.state_json.empty() ? "{}" : request.state_json,
                    &value) ||
      !value.isObject()) {
    return false;
  }
  const JS::RootedObject state(context, &value.toObject());
  if (!request.state_is_read_only) {
    return JS_DefineProperty(context, global, "state", state, JSPROP_PERMANENT);
  }
  return StoreValue(context, value, "state", Fidelity::kExact,
                    request.limits.json_bytes)
             .ok() &&
         JS_DeepFreezeObject(context, state) &&
         JS_DefineProperty(context, global, "state", state, kFixed);
}

absl::StatusOr<std::string> StoreState(JSContext* context,
                                       JS::HandleObject global,
                                       const Limits& limits) {
  JS::RootedValue state(context);
  if (!JS_GetProperty(context, global, "state", &state))
    return BadInput("state cannot be read");
  ASSIGN_OR_RETURN(
      std::string json,
      StoreValue(context, state, "state", Fidelity::kExact, limits.json_bytes));
  if (!json.starts_with('{')) return BadInput("state is no longer an object");
  return json == "{}" ? std::string() : std::move(json);
}

absl::StatusOr<Outcome> Execute(ThreadRuntime& runtime, JS::HandleObject global,
                                JS::HandleScript script,
                                const Request& request) {
  JSContext* context = runtime.context();
  if (!DefineWorld(context, global, request) ||
      !DefineState(context, global, request)) {
    JS_ClearPendingException(context);
    return ErrorOf({1, "the stored `state` cannot be loaded"}, request.source);
  }
  Guard guard(context, runtime.watchdog(), request.limits);
  JS::RootedValue value(context);
  // The last charge finds memory that was taken after the last step.
  const bool finished =
      JS_ExecuteScript(context, script, &value) && guard.Charge(0);
  if (const std::optional<Fault> fault = guard.Verdict()) {
    JS_ClearPendingException(context);
    return ErrorOf(*fault, request.source);
  }
  if (!finished)
    return ErrorOf(TakeException(context, request.state_is_read_only),
                   request.source);

  Outcome outcome = {JS::ToBoolean(value), {}, guard.steps()};
  if (request.state_is_read_only) return outcome;
  absl::StatusOr<std::string> stored =
      StoreState(context, global, request.limits);
  if (!stored.ok()) {
    return ErrorOf({0, "the script ends with a value that cannot be stored: " +
                           MessageOf(stored.status())},
                   request.source);
  }
  outcome.state_json = *std::move(stored);
  return outcome;
}

// Gives use(runtime, global, script), within a new realm.
template <typename Result>
Result WithCompiled(std::string_view source, auto use) {
  if (active_call != nullptr) return BadInput("a script cannot run another");
  ASSIGN_OR_RETURN(ThreadRuntime* const runtime, ThreadRuntime::OfThisThread());
  JSContext* context = runtime->context();
  const absl::Cleanup tidy = [runtime] { runtime->Tidy(); };
  const JS::RootedObject global(context, NewRealm(context, DrawRandom));
  if (global == nullptr) {
    JS_ClearPendingException(context);
    return Unavailable("the script engine ran out of memory");
  }
  const JSAutoRealm entered(context, global);
  const JS::RootedScript script(context, runtime->Compile(source));
  if (script == nullptr) return ErrorOf(TakeException(context), source);
  return use(*runtime, global, script);
}

}  // namespace

absl::Status CheckSyntax(std::string_view source) {
  return WithCompiled<absl::Status>(
      source, [](ThreadRuntime&, JS::HandleObject, JS::HandleScript) {
        return absl::OkStatus();
      });
}

absl::StatusOr<Outcome> Run(const Request& request, Host& host) {
  return WithCompiled<absl::StatusOr<Outcome>>(
      request.source, [&](ThreadRuntime& runtime, JS::HandleObject global,
                          JS::HandleScript script) {
        const ActiveCall call = {request, host};
        active_call = &call;
        const absl::Cleanup finish = [] { active_call = nullptr; };
        return Execute(runtime, global, script, request);
      });
}

}  // namespace retake::rts::javascript
