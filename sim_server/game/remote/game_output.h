#ifndef SIM_SERVER_GAME_REMOTE_GAME_OUTPUT_H_
#define SIM_SERVER_GAME_REMOTE_GAME_OUTPUT_H_

#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <thread>

#include "common/file_descriptor.h"

namespace retake {

// Reads what a game prints, so that it never blocks on that.
class GameOutput {
 public:
  GameOutput(FileDescriptor pipe,
             std::function<void(std::string_view)> on_line);
  ~GameOutput() { Finish(); }

  // Reads what is left, and gives the last few lines as one.
  std::string Finish();

 private:
  void Read();
  void EndLine();

  FileDescriptor pipe_;
  FileDescriptor finishing_;
  std::function<void(std::string_view)> on_line_;
  std::string line_;
  std::deque<std::string> last_lines_;
  std::thread reader_;
};

}  // namespace retake

#endif  // SIM_SERVER_GAME_REMOTE_GAME_OUTPUT_H_
