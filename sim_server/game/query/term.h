#ifndef SIM_SERVER_GAME_QUERY_TERM_H_
#define SIM_SERVER_GAME_QUERY_TERM_H_

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "sim_server/game/query/moment.h"
#include "sim_server/game/query/scanner.h"

// The parts of a compiled condition, and the operators that join them.
namespace retake::query {

// Truths are 1 and 0. Something that does not exist at the time has no value.
using Value = std::variant<std::monostate, double, std::string>;

enum class Type : uint8_t {
  kTruth,
  kNumber,
  kText,
  // Known only when it is evaluated, as with a field.
  kAny,
  // Not a name of the language, so good only as text to compare with.
  kBareWord,
};

struct Term {
  Type type;
  // Where it starts, for errors.
  Word word;
  std::function<absl::StatusOr<Value>(Moment&)> evaluate;
  // Every value that it can have, if they are few.
  std::vector<std::string> choices = {};
};

inline Value Truth(bool holds) { return holds ? 1.0 : 0.0; }
// A number or a truth if `text` reads as one.
Value ValueOf(std::string_view text);
Term Constant(Type type, Word word, Value value);

absl::Status Require(Type type, const Term& term);
absl::StatusOr<bool> Holds(const Term& term, Moment& moment);

absl::StatusOr<Term> Negation(Term term);
// `symbol` is "and" or "or".
absl::StatusOr<Term> Junction(std::string_view symbol, Term left, Term right);
// `symbol` is "+" or "-".
absl::StatusOr<Term> Sum(std::string_view symbol, Term left, Term right);
// False while either side has no value. `symbol` must outlive the result.
absl::StatusOr<Term> Compared(std::string_view symbol, Term left, Term right);

}  // namespace retake::query

#endif  // SIM_SERVER_GAME_QUERY_TERM_H_
