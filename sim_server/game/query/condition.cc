#include "sim_server/game/query/condition.h"

#include <utility>
#include <vector>

#include "common/limits.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/query/functions.h"

namespace retake::query {
namespace {

// Also bounds the depth of a long chain of operators.
constexpr size_t kMaxConditionBytes = 2000;

// Each method reads one level of the grammar, the loosest first.
class Parser {
 public:
  Parser(Scanner& scanner, const Vocabulary& vocabulary)
      : scanner_(scanner), vocabulary_(vocabulary) {}

  absl::StatusOr<Term> Longest() {
    if (scanner_.bytes() > kMaxConditionBytes) {
      return BadInput("a condition may have at most {} bytes",
                      kMaxConditionBytes);
    }
    return Either();
  }

 private:
  using Level = absl::StatusOr<Term> (Parser::*)();

  absl::StatusOr<Term> Either() { return Joined("or", &Parser::Both); }
  absl::StatusOr<Term> Both() { return Joined("and", &Parser::Denial); }

  absl::StatusOr<Term> Joined(std::string_view keyword, Level part) {
    ASSIGN_OR_RETURN(Term left, (this->*part)());
    while (scanner_.TakeKeyword(keyword)) {
      ASSIGN_OR_RETURN(Term right, (this->*part)());
      ASSIGN_OR_RETURN(left,
                       Junction(keyword, std::move(left), std::move(right)));
    }
    return left;
  }

  absl::StatusOr<Term> Denial() {
    if (!scanner_.TakeKeyword("not")) return Relation();
    ASSIGN_OR_RETURN(Term term, Nested(&Parser::Denial));
    return Negation(std::move(term));
  }

  absl::StatusOr<Term> Relation() {
    ASSIGN_OR_RETURN(Term left, Total());
    for (const char* symbol : {"<=", ">=", "==", "!=", "<", ">", "="}) {
      if (!scanner_.Take(symbol)) continue;
      ASSIGN_OR_RETURN(Term right, Total());
      return Compared(symbol, std::move(left), std::move(right));
    }
    return left;
  }

  absl::StatusOr<Term> Total() {
    ASSIGN_OR_RETURN(Term left, Operand());
    while (true) {
      const bool adds = scanner_.Take("+");
      if (!adds && !scanner_.Take("-")) return left;
      ASSIGN_OR_RETURN(Term right, Operand());
      ASSIGN_OR_RETURN(
          left, Sum(adds ? "+" : "-", std::move(left), std::move(right)));
    }
  }

  absl::StatusOr<Term> Operand() {
    const Word start = scanner_.Here();
    if (scanner_.Take("-")) {
      ASSIGN_OR_RETURN(Term term, Nested(&Parser::Operand));
      return Sum("-", Constant(Type::kNumber, start, 0.0), std::move(term));
    }
    if (scanner_.Take("(")) {
      ASSIGN_OR_RETURN(Term term, Nested(&Parser::Either));
      if (!scanner_.Take(")")) return scanner_.Expected("')'");
      return term;
    }
    if (scanner_.AtQuote()) {
      ASSIGN_OR_RETURN(const Word quoted, scanner_.TakeQuoted());
      return Constant(Type::kText, quoted, ValueOf(quoted.text));
    }
    const Word word = scanner_.TakeWord();
    if (word.text.empty()) {
      return scanner_.Expected("a number, a field or a function");
    }
    if (!scanner_.Take("(")) return BindWord(word, vocabulary_);
    ASSIGN_OR_RETURN(const auto arguments, Arguments());
    return BindCall({word, arguments, vocabulary_});
  }

  absl::StatusOr<std::vector<Argument>> Arguments() {
    std::vector<Argument> arguments;
    while (!scanner_.Take(")")) {
      if (!arguments.empty() && !scanner_.Take(",")) {
        return scanner_.Expected("',' or ')'");
      }
      Argument& argument = arguments.emplace_back();
      ASSIGN_OR_RETURN(argument.value, scanner_.TakeArgument());
      if (scanner_.Take("=")) {
        argument.key = argument.value;
        ASSIGN_OR_RETURN(argument.value, scanner_.TakeArgument());
      }
    }
    return arguments;
  }

  absl::StatusOr<Term> Nested(Level level) {
    if (++depth_ > kMaxNesting) {
      return scanner_.Here().Blame(
          BadInput("the condition is nested more than {} deep", kMaxNesting));
    }
    absl::StatusOr<Term> term = (this->*level)();
    --depth_;
    return term;
  }

  Scanner& scanner_;
  const Vocabulary& vocabulary_;
  size_t depth_ = 0;
};

absl::StatusOr<Condition> AsCondition(Term term) {
  RETURN_IF_ERROR(Require(Type::kTruth, term));
  return Condition(
      [term = std::move(term)](Moment& moment) { return Holds(term, moment); });
}

}  // namespace

absl::StatusOr<Condition> Compile(std::string_view text,
                                  const Vocabulary& vocabulary) {
  Scanner scanner(text);
  ASSIGN_OR_RETURN(Term term, Parser(scanner, vocabulary).Longest());
  if (!scanner.AtEnd()) {
    return scanner.Expected("a comparison, 'and', 'or' or the end");
  }
  return AsCondition(std::move(term));
}

absl::StatusOr<Condition> CompilePart(Scanner& scanner,
                                      const Vocabulary& vocabulary) {
  ASSIGN_OR_RETURN(Term term, Parser(scanner, vocabulary).Longest());
  return AsCondition(std::move(term));
}

absl::Status CheckPlayer(uint32_t number, const v1::Scenario& statics) {
  if (number == 0 || statics.players().contains(number)) {
    return absl::OkStatus();
  }
  std::vector<std::string> known;
  for (const auto& entry : statics.players()) {
    known.push_back(std::to_string(entry.first));
  }
  return NotFound("unknown player {}{}", number, Suggestion("", known));
}

}  // namespace retake::query
