#include "editor_client/cli/declared_values.h"

#include <optional>

#include "absl/strings/numbers.h"
#include "common/declarations.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/arguments.h"

namespace retake::cli {

absl::StatusOr<v1::Value> ParseValue(const std::string& text,
                                     const v1::Parameter& parameter) {
  v1::Value value;
  std::optional<double> number;
  bool flag = false;
  switch (parameter.type()) {
    case v1::Parameter::TYPE_NUMBER:
    case v1::Parameter::TYPE_INTEGER:
      number = FiniteNumber(text);
      if (!number) break;
      value.set_number(*number);
      return value;
    case v1::Parameter::TYPE_FLAG:
      if (!absl::SimpleAtob(text, &flag)) break;
      value.set_flag(flag);
      return value;
    default:
      value.set_text(text);
      return value;
  }
  return BadInput("{} needs {}, not {}", parameter.name(),
                  ValuesAllowed(parameter), Quoted(text));
}

std::string ValuesAndDefault(const v1::Parameter& parameter) {
  return ValuesAllowed(parameter) +
         (parameter.has_default_value()
              ? "; by default " + ValueText(parameter.default_value())
              : "");
}

}  // namespace retake::cli
