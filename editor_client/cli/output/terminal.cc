#include "editor_client/cli/output/terminal.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "common/address.h"

namespace retake::cli {

std::string Inked(Ink ink, std::string_view text) {
  static const bool kColour =
      IsCapableTerminal(STDOUT_FILENO) && EnvironmentValue("NO_COLOR").empty();
  if (!kColour) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(ink), text);
}

bool IsCapableTerminal(int descriptor) {
  return isatty(descriptor) != 0 && EnvironmentValue("TERM") != "dumb";
}

size_t TerminalColumns(int descriptor) {
  constexpr size_t kUsualColumns = 80;
  winsize size = {};
  return ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0
             ? size.ws_col
             : kUsualColumns;
}

}  // namespace retake::cli
