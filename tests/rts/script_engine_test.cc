#include <gmock/gmock.h>

#include <array>
#include <string>
#include <thread>
#include <vector>

#include "sim_server/rts/script/engine.h"
#include "tests/support/status_matchers.h"

namespace retake::rts::javascript {
namespace {

using testing::AllOf;

// `echo` gives its argument back, `refuse` throws and `fail` stops the script.
class EchoHost final : public Host {
 public:
  absl::StatusOr<std::string> Call(
      size_t function, std::span<const std::string> arguments) override {
    ++calls;
    if (function == 1) return BadInput("no");
    if (function == 2) return Refused("broken");
    return arguments.empty() ? "" : arguments[0];
  }
  uint64_t Draw() override { return uint64_t{1} << 62; }

  int calls = 0;
};

absl::StatusOr<Outcome> Evaluate(std::string_view source,
                                 Request request = {}) {
  const std::vector<std::string> functions = {"echo", "refuse", "fail"};
  EchoHost host;
  request.source = source;
  request.functions = functions;
  return Run(request, host);
}

bool IsTrue(std::string_view source) { return Must(Evaluate(source)).truth; }

std::string StateAfter(std::string_view source, std::string_view before = "") {
  Request request;
  request.state_json = before;
  return Must(Evaluate(source, request)).state_json;
}

struct BadScript {
  const char* source;
  const char* error;
};

void ExpectErrors(std::initializer_list<BadScript> scripts,
                  const Request& request = {}) {
  for (const BadScript& script : scripts) {
    EXPECT_THAT(Evaluate(script.source, request), IsBadInput(script.error))
        << script.source;
    EXPECT_TRUE(IsTrue("1 + 1 === 2")) << "after " << script.source;
  }
}

TEST(ScriptEngine, TakesAProgramOrTheBodyOfAFunction) {
  EXPECT_TRUE(IsTrue("const a = 3;\na > 2 // comment"));
  EXPECT_FALSE(IsTrue("const a = 2;\na > 2"));
  EXPECT_TRUE(IsTrue("if (true) return 3 > 2 // comment"));
  EXPECT_FALSE(IsTrue("return 2 > 2"));
  EXPECT_FALSE(IsTrue(""));
  EXPECT_TRUE(
      IsTrue("\uFEFFclass A { #é = [1, 2].at(-1); get é() { return this.#é } "
             "}\r\nnew A()?.é === 2"));
  EXPECT_EQ(
      StateAfter("state.waves = (state.waves ?? 0) + 1", R"({"waves":4})"),
      R"({"waves":5})");
  EXPECT_EQ(StateAfter("state = {}", R"({"waves":4})"), "");
}

TEST(ScriptEngine, GivesTheLineOfASyntaxError) {
  for (const auto& [source, error] : std::initializer_list<BadScript>{
           {"let a = 1;\nlet b = ;\na", "line 2: SyntaxError"},
           {"let a = 1;\r\n\r\nlet b = ;\r\na", "line 3: SyntaxError"},
           {"if (1) return;\nlet b = ;\nb;\nb", "line 2: SyntaxError"},
           {"return 1;\n}); (function () {\n1;\n2", "line 2: SyntaxError"},
           {"function unused() {\n  1 +* 2\n}", "line 2: SyntaxError"},
           {"if (true) {\n  return 1\n", "line 2: SyntaxError"},
           {"1;\nawait 1;\n2", "line 2: SyntaxError"}}) {
    EXPECT_THAT(CheckSyntax(source), IsBadInput(error)) << source;
  }
  EXPECT_THAT(CheckSyntax(std::string(200'000, '(')),
              IsBadInput("too much recursion"));
  EXPECT_TRUE(CheckSyntax("for (;;) {}").ok());
}

TEST(ScriptEngine, GivesTheLineOfAnException) {
  ExpectErrors({
      {"1;\nthrow new Error('no bridge');\n2", "line 2: Error: no bridge"},
      {"if (0) return;\nthrow 'text';\n2", "line 2: uncaught exception: text"},
      {"[1].map(() => {\n  null.x;\n});", "line 2: TypeError"},
      {"1;\nwaves = 1;\n2", "line 2: ReferenceError"},
      {"1;\nJSON.parse('\\n\\n\\n{');\n2;\n3;\n4", "line 2: SyntaxError"},
      {"throw {toString() { for (;;) {} }}", "line 1: uncaught exception"},
      {"throw new Error('\\x1b[2J')", "line 1: Error: \\x1b[2J"},
      {"1;\nworld.refuse();\n2", "line 2: Error: world.refuse: no"},
      {"world.echo({at: [1, NaN]})", "world.echo: argument.at[1] is NaN"},
      {"const a = {}; a.a = a; world.echo(a)",
       "argument.a is the same object as argument"},
  });
  EXPECT_TRUE(IsTrue("try { world.refuse() } catch { true }"));
  EXPECT_TRUE(
      IsTrue("const a = Object.freeze([7]); world.echo([a, a])[1][0] === 7"));
}

TEST(ScriptEngine, StopsEndlessWorkWhateverIsCaught) {
  Request request;
  request.limits.steps = 20'000;
  ExpectErrors(
      {{"1;\nfor (;;) {}\n2", "line 2: the script took more than 20000 steps"},
       {"for (;;) try { for (;;) {} } catch {} finally { continue }",
        "20000 steps"},
       {"const f = n => n && f(n - 1) + f(n - 1); f(99)", "20000 steps"},
       {"Array(1e9).fill(0)", "20000 steps"},
       {"1;\ntry { world.fail() } catch {}\n2", "line 2: world.fail: broken"}},
      request);
}

TEST(ScriptEngine, StopsACatastrophicRegularExpression) {
  Request request;
  request.limits.processor_time = std::chrono::milliseconds(100);
  ExpectErrors({{"1;\ntry { /(a+)+$/.test('a'.repeat(60) + 'b') } catch {}\n2",
                 "line 2: the script ran for more than 0.1 s"}},
               request);
}

TEST(ScriptEngine, StopsDeepRecursionWhateverIsCaught) {
  ExpectErrors({
      {"function f() {\n  f();\n}\nf()", "line 2: too much recursion"},
      {"function f() { f() }\ntry { f() } catch {}\ntrue",
       "line 1: too much recursion"},
      {"function f() { try { f() } finally { return 1 } }\nf()",
       "too much recursion"},
      {"const o = {get x() { return this.x }};\ntry { o.x } catch {}",
       "line 1: too much recursion"},
      {"const o = {toString() { return `${o}` }};\ntry { `${o}` } catch {}",
       "too much recursion"},
      {"let a = []; for (let i = 0; i < 1e5; ++i) a = [a];\ntry { "
       "JSON.stringify(a) } catch {}",
       "line 2: too much recursion"},
  });
  EXPECT_TRUE(IsTrue("const f = n => n ? f(n - 1) + 1 : 0; f(5000) === 5000"));
}

TEST(ScriptEngine, StopsGreedForMemoryWhateverIsCaught) {
  Request request;
  request.limits.memory_bytes = 8 << 20;
  ExpectErrors(
      {
          {"const a = [];\nfor (;;) a.push({a, b: [1, 2]});\n1",
           "line 2: the script needs more than 8 MiB"},
          {"const a = [];\nfor (;;) try { "
           "a.push('x'.repeat(1e6).toUpperCase()) } catch {}",
           "more than 8 MiB"},
          {"try { 'x'.repeat(2 ** 29).toUpperCase() } catch {}",
           "more than 8 MiB"},
          {"const s = 'x'.repeat(1e6); try { s.replaceAll('x', s) } catch {}",
           "more than 8 MiB"},
          {"const s = 'x'.repeat(1e6); try { Array(1e5).join(s) } catch {}",
           "the script"},
          {"const s = 'x'.repeat(1e6); try { "
           "JSON.stringify(Array(1e5).fill(s)) } catch {}",
           "more than 8 MiB"},
          {"let s = 'x'; try { for (;;) s += s } catch {}",
           "a value that is too large"},
      },
      request);
  EXPECT_TRUE(Must(Evaluate("for (let i = 0; i < 300; ++i) "
                            "'x'.repeat(1e5).toUpperCase(); true",
                            request))
                  .truth)
      << "garbage does not count";
}

TEST(ScriptEngine, HasNoClockLocaleOrPromises) {
  for (const char* name :
       {"Date", "Promise", "BigInt", "Intl", "WebAssembly", "ArrayBuffer",
        "SharedArrayBuffer", "Atomics", "Float64Array", "DataView", "WeakRef",
        "FinalizationRegistry", "Proxy", "eval", "InternalError",
        "''.localeCompare", "(1).toLocaleString", "(1n).toLocaleString",
        "[].toLocaleString"}) {
    EXPECT_TRUE(IsTrue(fmt::format("typeof {} === 'undefined'", name))) << name;
  }
  ExpectErrors({{"1;\n(async () => { await 1 })();\n2",
                 "line 2: a script cannot use promises"},
                {"(async () => { throw 1 })()", "cannot use promises"},
                {"try { import('fs') } catch {}", "cannot use promises"},
                {"new Function('return 1')", "cannot make code out of text"}});
  EXPECT_TRUE(IsTrue("Math.random() === 0.25"));
}

TEST(ScriptEngine, LeavesNowhereToHideState) {
  const char* probe = R"(
    const homes = [globalThis, Object.prototype, Array.prototype, Math, JSON, world.echo, (s => s)`a`.constructor];
    const found = homes.some(home => home.hidden) || RegExp.$1 !== '' || typeof counter !== 'undefined';
    for (const home of homes) home.hidden = true;
    /(secret)/.test('secret');
    var counter = 1;
    found)";
  for (int call = 0; call < 100; ++call) ASSERT_FALSE(IsTrue(probe));
  ExpectErrors({{"world.hidden = 1", "not extensible"}});
}

TEST(ScriptEngine, StoresStateExactly) {
  const std::string stored = StateAfter(R"(
    state.zebra = [-0, 0.1 + 0.2, 1e21, 5e-324, null, true];
    state.apple = {b: 'é😀"\n\0', a: {}, 2: []};
    Object.defineProperty(state, '__proto__', {value: 1, writable: true, enumerable: true, configurable: true});
    Object.prototype.toJSON = () => 'lost';)");
  EXPECT_EQ(stored,
            R"({"zebra":[-0,0.30000000000000004,1e+21,5e-324,null,true],)"
            R"("apple":{"2":[],"b":"é😀\"\n\u0000","a":{}},"__proto__":1})");
  EXPECT_EQ(StateAfter("", stored), stored);
}

TEST(ScriptEngine, NamesWhatCannotBeStored) {
  ExpectErrors({
      {"state.waves = [1, 2, {onDone() {}}];\n1\n",
       "line 2: the script ends with a value that cannot be stored: "
       "state.waves[2].onDone is a function"},
      {"state.a = [undefined]", "state.a[0] is undefined"},
      {"state['a b'] = undefined", "a b"},
      {"state.a = 0 / 0", "state.a is NaN"},
      {"state.a = -1 / 0", "state.a is -Infinity"},
      {"state.a = 1n", "state.a is a BigInt"},
      {"state.a = Symbol()", "state.a is a symbol"},
      {"state[Symbol()] = 1", "state has a symbol as a key"},
      {"state.a = new Map()", "state.a is of the class Map"},
      {"state.a = new Set()", "state.a is of the class Set"},
      {"state.a = new (class {})()", "state.a is an instance of a class"},
      {"state.a = new (class extends Array {})()",
       "state.a is an instance of a class"},
      {"state.a = Object.create(null)", "state.a has no prototype"},
      {"state.a = {get b() { return 1 }}", "state.a.b is a getter"},
      {"state.a = {b: state}", "state.a.b is the same object as state"},
      {"state.a = state.b = []", "state.a is the same object as state.b"},
      {"state.a = [1, , 3]", "state.a[1] is a hole"},
      {"state.a = Array(4e9)", "state.a[0] is a hole"},
      {"state.a = /a/.exec('a')", "state.a.index is a named property"},
      {"state.a = Object.freeze({})", "state.a is frozen"},
      {"Object.defineProperty(state, 'a', {value: 1})",
       "state.a is not enumerable"},
      {"Object.defineProperty(state, 'a', {value: 1, enumerable: true})",
       "state.a is read-only"},
      {"state.a = Object.defineProperty([], 'length', {writable: false})",
       "state.a has a fixed length"},
      {"state.a = '😀'[0]", "state.a has half a character"},
      {"state.a = '😀'[1]", "state.a has half a character"},
      {"for (let i = 0; i < 70; ++i) state = {state}",
       "nested more than 64 deep"},
      {"state.a = Array(20).fill('x'.repeat(1e5))",
       "larger than 1048576 bytes as JSON, by state.a[10]"},
      {"state = [1]", "state is no longer an object"},
  });
}

TEST(ScriptEngine, KeepsReadOnlyStateAsItIs) {
  Request request;
  request.state_json = R"({"n":1,"list":[{"a":1}]})";
  request.state_is_read_only = true;
  for (const char* source :
       {"state.n++", "state.other = 1", "state.list.push(1)",
        "state.list.pop()", "state.list[0].a = 2", "delete state.n",
        "state = {}"}) {
    EXPECT_THAT(Evaluate(source, request),
                AllOf(IsBadInput("line 1: "),
                      IsBadInput("a condition cannot change `state`")))
        << source;
  }
  EXPECT_TRUE(Must(Evaluate("state.list[0].a === state.n", request)).truth);
}

TEST(ScriptEngine, RefusesDamagedState) {
  const std::string deep =
      R"({"a":)" + std::string(400'000, '[') + std::string(400'000, ']') + "}";
  for (const bool read_only : {false, true}) {
    for (const std::string_view json :
         std::array<std::string_view, 3>{"{", "7", deep}) {
      Request request;
      request.state_json = json;
      request.state_is_read_only = read_only;
      EXPECT_THAT(Evaluate("1", request), IsBadInput("state"));
    }
  }
}

TEST(ScriptEngine, CountsTheSameStepsOnEveryThreadAndCall) {
  const char* source = R"(
    const list = [];
    for (let i = 0; i < 3000; ++i) list.push(`${i * 7919 % 1000}`.repeat(3000).toUpperCase().slice(0, 4).replace(/1+/g, 'x'));
    state.last = list.sort((a, b) => a < b ? -1 : 1).map(x => x).at(-1);)";
  const Outcome first = Must(Evaluate(source));
  const auto expect_same = [&] {
    const Outcome again = Must(Evaluate(source));
    EXPECT_EQ(again.steps, first.steps);
    EXPECT_EQ(again.state_json, first.state_json);
  };
  std::jthread one(expect_same);
  std::jthread two(expect_same);
  expect_same();

  Request request;
  request.limits.steps = first.steps;
  EXPECT_TRUE(Evaluate(source, request).ok());
  --request.limits.steps;
  EXPECT_THAT(Evaluate(source, request), IsBadInput("steps"));
}

// The C library's own pow is one bit off for these.
TEST(ScriptEngine, RoundsPowersCorrectly) {
  EXPECT_EQ(StateAfter("state.a = [Math.pow(1.6059999999999999, 2.3), "
                       "2.0540000000000003 ** 2.3]"),
            R"({"a":[2.9731357850367477,5.235775424487592]})");
}

}  // namespace
}  // namespace retake::rts::javascript
