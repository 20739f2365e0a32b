#include "sim_server/replay/child/child_side.h"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <new>

#include "common/status.h"
#include "sim_server/replay/child/memory_use.h"

namespace retake {
namespace {

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool kUnderSanitizer = true;
#else
constexpr bool kUnderSanitizer = false;
#endif

// For the handlers, which take no argument of ours.
ChildBoard* own_board = nullptr;

void KillOwnGroup(int /*signal*/) { kill(0, SIGKILL); }

[[noreturn]] void DieOutOfMemory() {
  own_board->out_of_memory = true;
  _exit(EXIT_FAILURE);
}

// Libraries answer a failed malloc by aborting, or by using the null pointer.
void NoteWhetherMemoryRanOut(int signal) {
  if (errno == ENOMEM) own_board->out_of_memory = true;
  std::signal(signal, SIG_DFL);
  raise(signal);
}

// The child leads a process group, so that what it starts can die with it.
void DieWithParent(pid_t parent) {
  if (setpgid(0, 0) != 0) _exit(EXIT_FAILURE);
  std::signal(SIGHUP, KillOwnGroup);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  prctl(PR_SET_PDEATHSIG, SIGHUP);
  if (getppid() != parent) _exit(EXIT_FAILURE);
}

void LimitOwnMemory(uint64_t mib) {
  // If the machine runs short, the kernel should pick a child.
  std::ofstream("/proc/self/oom_score_adj") << 1000;
  std::set_new_handler(DieOutOfMemory);
  // A sanitizer maps terabytes, and has its own handlers. That leaves the
  // parent's watch on resident memory.
  if (kUnderSanitizer) return;
  rlimit limit = {};
  getrlimit(RLIMIT_DATA, &limit);
  // What the parent happened to hold must not decide a child's fate.
  limit.rlim_cur = std::min<rlim_t>(limit.rlim_cur,
                                    MemoryUseOf(getpid()).data + (mib << 20));
  setrlimit(RLIMIT_DATA, &limit);
  std::signal(SIGABRT, NoteWhetherMemoryRanOut);
  std::signal(SIGSEGV, NoteWhetherMemoryRanOut);
}

void ForbidCoreDumps() {
  const rlimit none = {};
  setrlimit(RLIMIT_CORE, &none);
  // The limit does not hold where dumps are piped to a program.
  prctl(PR_SET_DUMPABLE, 0);
}

bool SendChildResult(const absl::StatusOr<std::string>& output, int pipe) {
  const std::string message = MessageOf(output.status());
  const std::string& body = output.ok() ? *output : message;
  const ChildResultHead head = {static_cast<uint64_t>(output.status().code()),
                                body.size()};
  std::FILE* stream = fdopen(pipe, "w");
  return stream != nullptr && std::fwrite(&head, sizeof head, 1, stream) == 1 &&
         std::fwrite(body.data(), 1, body.size(), stream) == body.size() &&
         std::fflush(stream) == 0;
}

}  // namespace

void RunAsChild(const ChildWork& work, const ChildOptions& options,
                const ChildLinks& links) noexcept {
  own_board = &links.board;
  DieWithParent(links.parent);
  dup2(links.chatter, STDOUT_FILENO);
  dup2(links.chatter, STDERR_FILENO);
  LimitOwnMemory(options.memory_mib);
  ForbidCoreDumps();
  try {
    const absl::StatusOr<std::string> output = work([](Tick tick) {
      own_board->tick.store(tick, std::memory_order_relaxed);
    });
    // Not exit, which would run the parent's destructors.
    _exit(SendChildResult(output, links.result) ? EXIT_SUCCESS : EXIT_FAILURE);
  } catch (const std::bad_alloc&) {
    DieOutOfMemory();
  }
}

}  // namespace retake
