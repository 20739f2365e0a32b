#include "sim_server/rts/script/spidermonkey/realm.h"

#include <algorithm>
#include <array>

namespace retake::rts::javascript {
namespace {

// Whatever a later SpiderMonkey adds stays out until it is listed here.
constexpr std::array kAllowedGlobals = {
    "AggregateError", "Array",    "Boolean",     "Error",
    "EvalError",      "Function", "JSON",        "Map",
    "Math",           "Number",   "Object",      "RangeError",
    "ReferenceError", "Reflect",  "RegExp",      "Set",
    "String",         "Symbol",   "SyntaxError", "TypeError",
    "URIError",       "WeakMap",  "WeakSet",     "globalThis",
    "undefined"};

struct LocaleMethod {
  JSProtoKey owner;
  const char* name;
};
constexpr std::array kLocaleMethods = {
    LocaleMethod{JSProto_Array, "toLocaleString"},
    LocaleMethod{JSProto_BigInt, "toLocaleString"},
    LocaleMethod{JSProto_Number, "toLocaleString"},
    LocaleMethod{JSProto_Object, "toLocaleString"},
    LocaleMethod{JSProto_String, "localeCompare"},
    LocaleMethod{JSProto_String, "toLocaleLowerCase"},
    LocaleMethod{JSProto_String, "toLocaleUpperCase"}};

// Makes a built-in when a script first names it.
bool ResolveGlobal(JSContext* context, JS::HandleObject global,
                   JS::HandleId key, bool* resolved) {
  *resolved = false;
  const bool allowed =
      key.isString() &&
      std::any_of(kAllowedGlobals.begin(), kAllowedGlobals.end(),
                  [&](const char* name) {
                    return JS_LinearStringEqualsAscii(key.toLinearString(),
                                                      name);
                  });
  return !allowed || JS_ResolveStandardClass(context, global, key, resolved);
}

constexpr JSClassOps GlobalOperations() {
  JSClassOps operations = {};
  operations.resolve = ResolveGlobal;
  operations.trace = JS_GlobalObjectTraceHook;
  return operations;
}
constexpr JSClassOps kGlobalOperations = GlobalOperations();
constexpr JSClass kGlobalClass = {
    "Global", JSCLASS_GLOBAL_FLAGS, &kGlobalOperations, nullptr, nullptr,
    nullptr};

}  // namespace

JSObject* NewRealm(JSContext* context, JSNative random) {
  const JS::RootedObject global(
      context,
      JS_NewGlobalObject(context, &kGlobalClass, nullptr,
                         JS::DontFireOnNewGlobalHook, JS::RealmOptions()));
  if (global == nullptr) return nullptr;
  const JSAutoRealm entered(context, global);
  JS::RootedObject owner(context);
  for (const LocaleMethod& method : kLocaleMethods) {
    if (!JS_GetClassPrototype(context, method.owner, &owner) ||
        !JS_DeleteProperty(context, owner, method.name)) {
      return nullptr;
    }
  }
  // Making those prototypes has defined these two.
  const bool ready =
      JS_DeleteProperty(context, global, "BigInt") &&
      JS_DeleteProperty(context, global, "eval") &&
      JS_GetClassObject(context, JSProto_Math, &owner) &&
      JS_DefineFunction(context, owner, "random", random, 0, 0) != nullptr;
  return ready ? global.get() : nullptr;
}

}  // namespace retake::rts::javascript
