#include "sim_server/rts/script/spidermonkey/runtime.h"

#include <cstdlib>
#include <mutex>

#include "common/status.h"
#include "sim_server/rts/script/spidermonkey/guard.h"
#include "sim_server/rts/script/spidermonkey/imports.h"

namespace retake::rts::javascript {
namespace {

// Only a backstop: the guard stops a script well before.
constexpr uint32_t kHeapBytes = 256 << 20;
constexpr size_t kStackBytes = 1 << 20;

// Guards the library's start and end, and the making and freeing of contexts.
constinit std::mutex library_mutex;
bool library_closed = false;  // library_mutex

void CloseLibrary() {
  const std::lock_guard lock(library_mutex);
  library_closed = true;
  JS_ShutDown();
}

absl::Status OpenLibrary() {
  RETURN_IF_ERROR(RedirectImports());
  JS::DisableJitBackend();
  if (const char* failure = JS_InitWithFailureDiagnostic()) {
    return Unavailable("cannot start SpiderMonkey: {}", failure);
  }
  JS::SetUseFdlibmForSinCosTan(true);
  std::atexit(CloseLibrary);
  return absl::OkStatus();
}

// Without a queue `await` crashes. The guard has stopped the script by then.
class RefusingJobQueue final : public JS::JobQueue {
 public:
  JSObject* getIncumbentGlobal(JSContext* context) override {
    return JS::CurrentGlobalOrNull(context);
  }
  bool enqueuePromiseJob(JSContext* /*context*/, JS::HandleObject /*promise*/,
                         JS::HandleObject /*job*/, JS::HandleObject /*site*/,
                         JS::HandleObject /*global*/) override {
    return false;
  }
  void runJobs(JSContext* /*context*/) override {}
  bool empty() const override { return true; }

 private:
  js::UniquePtr<SavedJobQueue> saveJobQueue(JSContext* /*context*/) override {
    return nullptr;
  }
};

bool RefuseEval(JSContext* /*context*/, JS::RuntimeCode /*kind*/,
                JS::HandleString /*code*/) {
  return false;
}

absl::StatusOr<JSContext*> NewContext() {
  static constexpr JSSecurityCallbacks kSecurity = {RefuseEval, nullptr};
  // Never freed, because a thread may end after the statics have gone.
  static auto* const jobs = new RefusingJobQueue;
  const std::lock_guard lock(library_mutex);
  static const absl::Status opened = OpenLibrary();
  RETURN_IF_ERROR(opened);
  JSContext* context = library_closed ? nullptr : JS_NewContext(kHeapBytes);
  if (context == nullptr) return Unavailable("cannot start a script engine");
  JS_SetNativeStackQuota(context, kStackBytes);
  // Objects then keep their addresses, by which StoreValue tells them apart.
  JS_SetGCParameter(context, JSGC_COMPACTING_ENABLED, 0);
  JS::SetJobQueue(context, jobs);
  JS_SetSecurityCallbacks(context, &kSecurity);
  if (!JS::InitSelfHostedCode(context) || !Guard::Install(context)) {
    JS_DestroyContext(context);
    return Unavailable("cannot prepare a script engine");
  }
  return context;
}

bool FailedAtReturn(JSContext* context) {
  JS::RootedValue thrown(context);
  if (!JS_GetPendingException(context, &thrown) || !thrown.isObject())
    return false;
  const JS::RootedObject error(context, &thrown.toObject());
  const JSErrorReport* report = JS_ErrorFromException(context, error);
  return report != nullptr && report->errorNumber == JSMSG_BAD_RETURN_OR_YIELD;
}

RefPtr<JS::Stencil> CompileStencil(JSContext* context,
                                   std::string_view source) {
  JS::CompileOptions options(context);
  options.setFileAndLine("script", 1).setForceStrictMode().setForceFullParse();
  const auto compile = [&](std::string_view program) -> RefPtr<JS::Stencil> {
    JS::SourceText<mozilla::Utf8Unit> text;
    if (!text.init(context, program.data(), program.size(),
                   JS::SourceOwnership::Borrowed)) {
      return nullptr;
    }
    return JS::CompileGlobalScriptToStencil(context, options, text);
  };
  RefPtr<JS::Stencil> stencil = compile(source);
  if (stencil != nullptr || !FailedAtReturn(context)) return stencil;
  JS_ClearPendingException(context);

  // Checked by itself first, so that a stray brace cannot close the wrapper.
  // SpiderMonkey puts one line of its own before a body.
  const JS::RootedObjectVector no_scopes(context);
  options.setLine(0);
  if (JS::CompileFunctionUtf8(context, no_scopes, options, "script", 0, nullptr,
                              source.data(), source.size()) == nullptr) {
    return nullptr;
  }
  options.setLine(1);
  return compile(fmt::format("(function () {{{}\n}})()", source));
}

}  // namespace

absl::StatusOr<ThreadRuntime*> ThreadRuntime::OfThisThread() {
  thread_local std::optional<ThreadRuntime> runtime;
  if (!runtime) {
    ASSIGN_OR_RETURN(JSContext* const context, NewContext());
    runtime.emplace(context);
  }
  return &*runtime;
}

ThreadRuntime::ThreadRuntime(JSContext* context) : context_(context) {
  // What the nursery holds escapes the count of a script's memory.
  no_nursery_.emplace(context);
  watchdog_.emplace([context] { JS_RequestInterruptCallback(context); });
}

ThreadRuntime::~ThreadRuntime() {
  watchdog_.reset();
  const std::lock_guard lock(library_mutex);
  stencils_.clear();
  no_nursery_.reset();
  if (!library_closed) JS_DestroyContext(context_);
}

JSScript* ThreadRuntime::Compile(std::string_view source) {
  constexpr size_t kCacheBytes = 8 << 20;
  constexpr size_t kOverheadBytes = 2 << 10;
  auto found = stencils_.find(source);
  if (found == stencils_.end()) {
    RefPtr<JS::Stencil> stencil = CompileStencil(context_, source);
    if (stencil == nullptr) return nullptr;
    if (cached_bytes_ > kCacheBytes) {
      stencils_.clear();
      cached_bytes_ = 0;
    }
    cached_bytes_ += source.size() + kOverheadBytes;
    found = stencils_.emplace(source, std::move(stencil)).first;
  }
  return JS::InstantiateGlobalStencil(context_, JS::InstantiateOptions(),
                                      found->second);
}

void ThreadRuntime::Tidy() {
  // SpiderMonkey's own triggers look at one realm at a time, and never fire.
  constexpr int kMostDeadRealms = 20;
  constexpr uint64_t kMostGarbageBytes = 16 << 20;
  const uint64_t garbage = BytesRequested() - requested_when_tidied_ +
                           JS_GetGCParameter(context_, JSGC_BYTES);
  if (++dead_realms_ < kMostDeadRealms && garbage < kMostGarbageBytes) return;
  JS_GC(context_);
  dead_realms_ = 0;
  requested_when_tidied_ = BytesRequested();
}

}  // namespace retake::rts::javascript
