#ifndef SIM_SERVER_REPLAY_CONSOLE_H_
#define SIM_SERVER_REPLAY_CONSOLE_H_

#include <string>
#include <string_view>

namespace retake {

bool TakesColour(int descriptor);

// An outcome's name, padded to line up the text after it.
std::string OutcomeLabel(std::string_view label, int ansi_colour, bool colour);

// A bar on standard error, if that is a terminal.
class ProgressLine {
 public:
  // `share` is from 0 to 1.
  void Show(double share, std::string_view what);
  void Clear();

 private:
  std::string shown_;
};

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_CONSOLE_H_
