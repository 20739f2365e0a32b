#include "sim_server/replay/console.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <utility>

namespace retake {
namespace {

bool TakesEscapes(int descriptor) {
  const char* terminal = std::getenv("TERM");
  return isatty(descriptor) == 1 &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace

bool TakesColour(int descriptor) {
  const char* refusal = std::getenv("NO_COLOR");
  return TakesEscapes(descriptor) && (refusal == nullptr || *refusal == '\0');
}

std::string OutcomeLabel(std::string_view label, int ansi_colour, bool colour) {
  const std::string padded = fmt::format("{:<11}", label);
  return colour ? fmt::format("\x1b[{}m{}\x1b[0m", ansi_colour, padded)
                : padded;
}

void ProgressLine::Show(double share, std::string_view what) {
  if (!TakesEscapes(STDERR_FILENO)) return;
  constexpr size_t kWidth = 30;
  const std::string bar(static_cast<size_t>(share * kWidth), '#');
  std::string line =
      fmt::format("\r[{:.<{}}] {:3.0f}%  {}", bar, kWidth, share * 100, what);
  if (line != shown_) std::cerr << line;
  shown_ = std::move(line);
}

void ProgressLine::Clear() {
  if (!shown_.empty()) std::cerr << "\r\x1b[K";
  shown_.clear();
}

}  // namespace retake
