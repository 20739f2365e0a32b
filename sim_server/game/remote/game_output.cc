#include "sim_server/game/remote/game_output.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/eventfd.h>

#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "common/text.h"

namespace retake {
namespace {

constexpr size_t kLinesKept = 4;
constexpr size_t kLongestLine = 500;
// More than a pipe holds, so all that a dead game left.
constexpr int kReadsWhenFinishing = 32;

}  // namespace

GameOutput::GameOutput(FileDescriptor pipe,
                       std::function<void(std::string_view)> on_line)
    : pipe_(std::move(pipe)),
      finishing_(eventfd(0, EFD_CLOEXEC)),
      on_line_(std::move(on_line)),
      reader_(&GameOutput::Read, this) {}

std::string GameOutput::Finish() {
  if (reader_.joinable()) {
    eventfd_write(finishing_.get(), 1);
    reader_.join();
  }
  return fmt::format("{}", fmt::join(last_lines_, " | "));
}

// Something that the game started may hold the pipe open after its death.
void GameOutput::Read() {
  std::array<char, 4096> bytes;
  for (int reads_left = kReadsWhenFinishing; reads_left > 0;) {
    std::array<pollfd, 2> ready = {
        {{pipe_.get(), POLLIN, 0}, {finishing_.get(), POLLIN, 0}}};
    if (poll(ready.data(), ready.size(), -1) < 0) continue;
    if (ready[0].revents == 0) break;
    if (ready[1].revents != 0) --reads_left;
    const ssize_t count = read(pipe_.get(), bytes.data(), bytes.size());
    if (count <= 0) break;
    for (const char byte : std::string_view(bytes.data(), count)) {
      if (byte != '\n') line_ += byte;
      if (byte == '\n' || line_.size() == kLongestLine) EndLine();
    }
  }
  EndLine();
}

void GameOutput::EndLine() {
  absl::StripAsciiWhitespace(&line_);
  if (line_.empty()) return;
  last_lines_.push_back(Printable(std::exchange(line_, {})));
  if (on_line_) on_line_(last_lines_.back());
  if (last_lines_.size() > kLinesKept) last_lines_.pop_front();
}

}  // namespace retake
