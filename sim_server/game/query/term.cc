#include "sim_server/game/query/term.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <utility>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/query/functions.h"

namespace retake::query {
namespace {

std::string_view NounFor(Type type) {
  if (type == Type::kTruth) return "something true or false";
  return type == Type::kNumber ? "a number" : "text";
}

absl::StatusOr<std::optional<double>> NumberOf(const Term& term,
                                               Moment& moment) {
  ASSIGN_OR_RETURN(const Value value, term.evaluate(moment));
  if (const auto* text = std::get_if<std::string>(&value)) {
    return term.word.Blame(BadInput(
        "{} is {} at tick {}, which is not a number{}", Quoted(term.word.text),
        Quoted(*text), moment.world().tick(),
        term.word.text.ends_with(".health") ? "; use health(ID)" : ""));
  }
  std::optional<double> result;
  if (const auto* number = std::get_if<double>(&value)) result = *number;
  return result;
}

// A term of two numbers. It has `otherwise` while one of them has no value.
absl::StatusOr<Term> OfNumbers(Type type, Term left, Term right,
                               Value otherwise,
                               std::function<Value(double, double)> combine) {
  RETURN_IF_ERROR(Require(Type::kNumber, left));
  RETURN_IF_ERROR(Require(Type::kNumber, right));
  return Term{type, Word(left.word),
              [left = std::move(left), right = std::move(right),
               otherwise = std::move(otherwise), combine = std::move(combine)](
                  Moment& moment) -> absl::StatusOr<Value> {
                ASSIGN_OR_RETURN(const auto first, NumberOf(left, moment));
                ASSIGN_OR_RETURN(const auto second, NumberOf(right, moment));
                return first && second ? combine(*first, *second) : otherwise;
              }};
}

// Refuses a `term` that could never equal `other`.
absl::Status CheckMatch(const Term& term, const Term& other) {
  if (other.type == Type::kAny) return absl::OkStatus();
  if (other.type == Type::kBareWord) {
    return term.type == Type::kBareWord ? Require(Type::kText, term)
                                        : absl::OkStatus();
  }
  const bool literal = term.choices.empty() && (term.type == Type::kText ||
                                                term.type == Type::kBareWord);
  if (!literal || other.choices.empty()) return Require(other.type, term);
  if (std::ranges::count(other.choices, term.word.text) > 0) {
    return absl::OkStatus();
  }
  return term.word.Blame(BadInput("{} is never {}{}", Quoted(other.word.text),
                                  Quoted(term.word.text),
                                  Suggestion(term.word.text, other.choices)));
}

absl::StatusOr<Term> Equality(bool wanted, Term left, Term right) {
  RETURN_IF_ERROR(CheckMatch(right, left));
  RETURN_IF_ERROR(CheckMatch(left, right));
  return Term{Type::kTruth, Word(left.word),
              [wanted, left = std::move(left), right = std::move(right)](
                  Moment& moment) -> absl::StatusOr<Value> {
                ASSIGN_OR_RETURN(const Value first, left.evaluate(moment));
                ASSIGN_OR_RETURN(const Value second, right.evaluate(moment));
                return Truth(first != Value() && second != Value() &&
                             (first == second) == wanted);
              }};
}

}  // namespace

Value ValueOf(std::string_view text) {
  if (text == "true" || text == "false") return Truth(text == "true");
  double number = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] =
      std::from_chars(text.data(), end, number, std::chars_format::fixed);
  if (error == std::errc() && stop == end && std::isfinite(number)) {
    return number;
  }
  return std::string(text);
}

Term Constant(Type type, Word word, Value value) {
  return {type, std::move(word),
          [value = std::move(value)](Moment& /*moment*/) { return value; }};
}

absl::Status Require(Type type, const Term& term) {
  if (term.type == type || term.type == Type::kAny) return absl::OkStatus();
  if (term.type == Type::kBareWord) return UnknownName(term.word);
  return term.word.Blame(BadInput(
      "expected {}, but this is {}{}", NounFor(type), NounFor(term.type),
      type == Type::kTruth ? "; compare it, as in army(1) < 10" : ""));
}

absl::StatusOr<bool> Holds(const Term& term, Moment& moment) {
  ASSIGN_OR_RETURN(const auto number, NumberOf(term, moment));
  return number.value_or(0) != 0;
}

absl::StatusOr<Term> Negation(Term term) {
  RETURN_IF_ERROR(Require(Type::kTruth, term));
  return Term{
      Type::kTruth, Word(term.word),
      [term = std::move(term)](Moment& moment) -> absl::StatusOr<Value> {
        ASSIGN_OR_RETURN(const bool holds, Holds(term, moment));
        return Truth(!holds);
      }};
}

absl::StatusOr<Term> Junction(std::string_view symbol, Term left, Term right) {
  RETURN_IF_ERROR(Require(Type::kTruth, left));
  RETURN_IF_ERROR(Require(Type::kTruth, right));
  return Term{
      Type::kTruth, Word(left.word),
      [decisive = symbol == "or", left = std::move(left),
       right = std::move(right)](Moment& moment) -> absl::StatusOr<Value> {
        ASSIGN_OR_RETURN(const bool first, Holds(left, moment));
        if (first == decisive) return Truth(first);
        ASSIGN_OR_RETURN(const bool second, Holds(right, moment));
        return Truth(second);
      }};
}

absl::StatusOr<Term> Sum(std::string_view symbol, Term left, Term right) {
  return OfNumbers(Type::kNumber, std::move(left), std::move(right), Value(),
                   [sign = symbol == "-" ? -1 : 1](double a, double b) {
                     // So that 0.1 + 0.2 equals 0.3.
                     return Value(std::round((a + sign * b) * 1e6) / 1e6);
                   });
}

absl::StatusOr<Term> Compared(std::string_view symbol, Term left, Term right) {
  if (symbol == "==" || symbol == "=" || symbol == "!=") {
    return Equality(symbol != "!=", std::move(left), std::move(right));
  }
  return OfNumbers(Type::kTruth, std::move(left), std::move(right),
                   Truth(false), [symbol](double a, double b) {
                     return Truth(a == b ? symbol.ends_with('=')
                                         : (a < b) == symbol.starts_with('<'));
                   });
}

}  // namespace retake::query
