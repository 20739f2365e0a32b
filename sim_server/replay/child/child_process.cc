#include "sim_server/replay/child/child_process.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <iostream>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/replay/child/memory_use.h"

namespace retake {
namespace {

constexpr size_t kChatterBytesKept = 400;

absl::Status CannotStartChild() {
  return Internal("cannot start a child process: {}; try fewer --jobs",
                  std::generic_category().message(errno));
}

// Gives the end that the child writes to.
absl::StatusOr<FileDescriptor> OpenChildPipe(FileDescriptor& read_end) {
  std::array<int, 2> ends = {};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return CannotStartChild();
  read_end = FileDescriptor(ends[0]);
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  return FileDescriptor(ends[1]);
}

// Takes only so much, lest a child that never stops writing hold the parent.
void ReadWhatWaits(FileDescriptor& pipe, std::string& bytes) {
  std::array<char, 1 << 16> buffer;
  for (int reads = 0; reads < 32 && pipe.valid(); ++reads) {
    const ssize_t count = read(pipe.get(), buffer.data(), buffer.size());
    if (count < 0) return;
    if (count == 0) pipe = FileDescriptor(-1);
    bytes.append(buffer.data(), count);
  }
}

// Processes that the kernel has killed for want of memory, if it says.
std::optional<uint64_t> KernelMemoryKills() {
  std::ifstream counters("/proc/vmstat");
  std::string name;
  for (uint64_t count = 0; counters >> name >> count;) {
    if (name == "oom_kill") return count;
  }
  return std::nullopt;
}

std::string HowChildDied(int wait_status) {
  if (!WIFSIGNALED(wait_status)) {
    return fmt::format("exited early with code {}", WEXITSTATUS(wait_status));
  }
  const char* name = sigabbrev_np(WTERMSIG(wait_status));
  return name != nullptr
             ? fmt::format("crashed with SIG{}", name)
             : fmt::format("crashed with signal {}", WTERMSIG(wait_status));
}

// One line, to follow an account of its end.
std::string LastWords(const std::string& chatter) {
  std::string words;
  for (const absl::string_view line :
       absl::StrSplit(chatter, '\n', absl::SkipWhitespace())) {
    words += words.empty() ? "; its last output: " : " | ";
    words += Printable(std::string(absl::StripAsciiWhitespace(line)));
  }
  return words;
}

}  // namespace

absl::StatusOr<std::unique_ptr<ChildProcess>> ChildProcess::Start(
    const ChildWork& work, const ChildOptions& options) {
  std::unique_ptr<ChildProcess> child(new ChildProcess(options));
  void* shared = mmap(nullptr, sizeof(ChildBoard), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) return CannotStartChild();
  child->board_ = new (shared) ChildBoard();
  child->kernel_kills_before_ = KernelMemoryKills();
  ASSIGN_OR_RETURN(const FileDescriptor result,
                   OpenChildPipe(child->result_pipe_));
  ASSIGN_OR_RETURN(const FileDescriptor chatter,
                   OpenChildPipe(child->chatter_pipe_));
  // If it were inherited as ignored, no child's wait status would be kept.
  std::signal(SIGCHLD, SIG_DFL);
  std::cout.flush();
  std::fflush(nullptr);
  const pid_t parent = getpid();
  child->inherited_ = MemoryUseOf(parent).resident;
  child->id_ = fork();
  if (child->id_ < 0) return CannotStartChild();
  if (child->id_ == 0) {
    RunAsChild(work, options,
               {parent, *child->board_, result.get(), chatter.get()});
  }
  // Both do this, so that the group exists whichever runs first.
  setpgid(child->id_, child->id_);
  return child;
}

ChildProcess::~ChildProcess() {
  KillAndReap();
  if (board_ != nullptr) munmap(board_, sizeof(ChildBoard));
}

Tick ChildProcess::reached() const {
  return static_cast<Tick>(std::max<int64_t>(board_->tick, 0));
}

std::chrono::milliseconds ChildProcess::AddWaits(
    std::vector<pollfd>& waits) const {
  waits.push_back({result_pipe_.get(), POLLIN, 0});
  waits.push_back({chatter_pipe_.get(), POLLIN, 0});
  // A dying process closes its pipes just before it can be waited for.
  return std::chrono::milliseconds(result_pipe_.valid() ? 50 : 1);
}

std::optional<ChildResult> ChildProcess::Attend() {
  // Asked first, so that all it wrote before its end is read.
  const bool ended = HasEnded();
  ReadPipes();
  if (auto output = TakeOutput()) {
    return Finish(ChildResult::Ending::kReturned, *std::move(output));
  }
  if (ended) return FinishDead();
  if (MemoryUseOf(id_).resident > inherited_ + (options_.memory_mib << 20)) {
    return FinishOutOfMemory();
  }
  if (!IsOverdue()) return std::nullopt;
  return Finish(
      ChildResult::Ending::kTimedOut,
      Internal("ran past the time limit of {} s{}{}", options_.timeout_seconds,
               options_.timeout_per_tick ? " for one tick" : "",
               LastWords(chatter_)));
}

void ChildProcess::ReadPipes() {
  ReadWhatWaits(result_pipe_, result_);
  ReadWhatWaits(chatter_pipe_, chatter_);
  if (chatter_.size() > kChatterBytesKept) {
    chatter_.replace(0, chatter_.size() - kChatterBytesKept + 3, "...");
  }
}

std::optional<absl::StatusOr<std::string>> ChildProcess::TakeOutput() {
  ChildResultHead head = {};
  if (result_.size() < sizeof head) return std::nullopt;
  std::memcpy(&head, result_.data(), sizeof head);
  if (result_.size() - sizeof head != head.size) return std::nullopt;
  result_.erase(0, sizeof head);
  const auto code = static_cast<absl::StatusCode>(head.status_code);
  if (code != absl::StatusCode::kOk) {
    return absl::StatusOr<std::string>(absl::Status(code, result_));
  }
  return absl::StatusOr<std::string>(std::move(result_));
}

// It is left unreaped, which keeps its group's id from being used again.
bool ChildProcess::HasEnded() const {
  siginfo_t info = {};
  return waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
         info.si_pid == id_;
}

bool ChildProcess::IsOverdue() {
  const Clock::time_point now = Clock::now();
  const int64_t tick = board_->tick;
  if (options_.timeout_per_tick && std::exchange(timed_tick_, tick) != tick) {
    timed_from_ = now;
  }
  return std::chrono::duration<double>(now - timed_from_).count() >
         options_.timeout_seconds;
}

int ChildProcess::KillAndReap() {
  const pid_t id = std::exchange(id_, -1);
  if (id <= 0) return 0;
  kill(-id, SIGKILL);
  kill(id, SIGKILL);
  int status = 0;
  while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

ChildResult ChildProcess::Finish(ChildResult::Ending ending,
                                 absl::StatusOr<std::string> output) {
  KillAndReap();
  return {.ending = ending,
          .output = std::move(output),
          .reached = reached(),
          .reported = board_->tick != ChildBoard::kNoTick,
          .seconds =
              std::chrono::duration<double>(Clock::now() - started_).count()};
}

ChildResult ChildProcess::FinishOutOfMemory() {
  return Finish(ChildResult::Ending::kOutOfMemory,
                Internal("ran out of memory, with a limit of {} MiB{}",
                         options_.memory_mib, LastWords(chatter_)));
}

ChildResult ChildProcess::FinishDead() {
  const int status = KillAndReap();
  if (board_->out_of_memory) return FinishOutOfMemory();
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL &&
      KernelMemoryKills() != kernel_kills_before_) {
    return Finish(
        ChildResult::Ending::kOutOfMemory,
        Internal("was killed by the system, which ran out of memory"));
  }
  return Finish(ChildResult::Ending::kCrashed,
                Internal("{}{}", HowChildDied(status), LastWords(chatter_)));
}

}  // namespace retake
