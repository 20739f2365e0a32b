#include "sim_server/game/random_values.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace retake {
namespace {

// Stays near the default, since a far end of a wide range is seldom playable.
std::optional<double> RandomNumber(const v1::Parameter& parameter, Dice& dice) {
  const double lowest = parameter.has_least() ? parameter.least() : -HUGE_VAL;
  const double highest = parameter.has_most() ? parameter.most() : HUGE_VAL;
  if (!(lowest <= highest)) return std::nullopt;
  const double usual =
      std::clamp(parameter.default_value().number(), lowest, highest);
  const double reach = std::max(std::abs(usual), 10.0);
  const double least = std::max(lowest, usual < 0 ? usual - reach : 0);
  const double most = std::min(highest, usual + reach);
  const double number = std::clamp(dice.Between(least, most), least, most);
  if (parameter.type() == v1::Parameter::TYPE_NUMBER) return number;
  if (std::ceil(least) > most) return std::nullopt;
  return std::clamp(std::round(number), std::ceil(least), std::floor(most));
}

}  // namespace

std::optional<v1::Value> RandomValue(const v1::Parameter& parameter,
                                     const v1::Scenario& statics, Dice& dice) {
  v1::Value value;
  std::vector<std::string> texts = {"north", "south", "east"};
  switch (parameter.type()) {
    case v1::Parameter::TYPE_NUMBER:
    case v1::Parameter::TYPE_INTEGER: {
      const std::optional<double> number = RandomNumber(parameter, dice);
      if (!number) return std::nullopt;
      value.set_number(*number);
      return value;
    }
    case v1::Parameter::TYPE_FLAG:
      value.set_flag(dice.OneIn(2));
      return value;
    case v1::Parameter::TYPE_CHOICE:
    case v1::Parameter::TYPE_TEMPLATE:
      texts = ChoicesOf(parameter, statics);
      break;
    default:
      break;
  }
  if (texts.empty()) return std::nullopt;
  value.set_text(dice.Pick(texts));
  return value;
}

}  // namespace retake
