#include "editor_client/cli/output/progress.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <string>

#include "common/status.h"
#include "editor_client/cli/output/terminal.h"

namespace retake::cli {
namespace {

constexpr std::string_view kClearLine = "\r\x1b[K";

std::atomic<bool> interrupted = false;

void DrawProgress(std::string_view doing, const v1::Progress& progress) {
  constexpr uint64_t kCells = 24;
  const uint64_t percent = uint64_t{100} *
                           std::min(progress.done(), progress.total()) /
                           std::max(progress.total(), 1U);
  const std::string line =
      fmt::format("{} [{:<{}}] {}%, {} of {} ticks", doing,
                  std::string(percent * kCells / 100, '#'), kCells, percent,
                  progress.done(), progress.total());
  fmt::print(stderr, "{}{}", kClearLine,
             line.substr(0, TerminalColumns(STDERR_FILENO) - 1));
}

template <typename Outcome>
Outcome Interruptibly(
    std::string_view doing, std::string_view when_cancelled,
    absl::FunctionRef<Outcome(const client::OnProgress&)> work) {
  struct sigaction note = {};
  note.sa_handler = [](int) { interrupted = true; };
  // A second Ctrl-C ends the program, should the server be silent.
  note.sa_flags = SA_RESETHAND | SA_RESTART;
  struct sigaction before = {};
  sigaction(SIGINT, &note, &before);

  const bool visible = IsCapableTerminal(STDERR_FILENO);
  auto result = work([&](const v1::Progress& progress) {
    if (visible) DrawProgress(doing, progress);
    return !interrupted;
  });
  if (visible) fmt::print(stderr, "{}", kClearLine);
  sigaction(SIGINT, &before, nullptr);
  if (absl::IsCancelled(result.status()))
    return Cancelled("{}", when_cancelled);
  return result;
}

}  // namespace

client::Client::StatusResult WithProgress(
    std::string_view doing,
    absl::FunctionRef<client::Client::StatusResult(const client::OnProgress&)>
        work) {
  return Interruptibly(
      doing,
      "cancelled; the ticks done so far are kept, as `retake status` shows",
      work);
}

client::Client::WorkResult ReportWithProgress(
    std::string_view doing,
    absl::FunctionRef<client::Client::WorkResult(const client::OnProgress&)>
        work) {
  return Interruptibly(doing, "cancelled, with no report", work);
}

}  // namespace retake::cli
