#include "sim_server/game/checker.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "common/text.h"

namespace retake {

Checker Checker::Within(std::string_view step) const {
  Checker inner = *this;
  if (!path_.empty() && !step.empty()) inner.path_ += '.';
  inner.path_ += step.substr(0, 300);
  return inner;
}

void Checker::Fail(std::string_view field, const absl::Status& failure) const {
  if (!ok() || failure.ok()) return;
  const std::string path = Within(field).path_;
  status_ = path.empty() ? failure : At(Printable(path), failure);
}

void Checker::Require(bool holds, std::string_view field,
                      std::string_view problem) const {
  if (!holds) Fail(field, BadInput("{}", problem));
}

void Checker::Range(std::string_view field, double value, double least,
                    double most) const {
  if (value >= least && value <= most) return;
  Fail(field, BadInput("must be from {} to {}, not {}", least, most, value));
}

void Checker::Name(std::string_view name) const {
  const auto allowed = [](char letter) {
    return static_cast<unsigned char>(letter) >= 0x80 ||
           absl::ascii_isalnum(letter) ||
           std::string_view("_-/|+ ").find(letter) != std::string_view::npos;
  };
  Require(!name.empty() && name.size() <= 128 &&
              std::ranges::all_of(name, allowed) && Printable(name) == name,
          name,
          "a name has 1 to 128 letters, digits, spaces or any of _ - / | +");
}

}  // namespace retake
