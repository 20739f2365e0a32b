#include "sim_server/game/remote/game_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>
#include <thread>
#include <vector>

#include "common/status.h"
#include "common/text.h"
#include "sim_server/game/game_lost.h"
#include "sim_server/game/wire.h"

namespace retake {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kProcessPoll(2);
constexpr int kLifelineDescriptor = 3;
// Leaves room for the rest of a socket's name.
constexpr size_t kLongestSocketParent = 70;

// Takes the command, the socket's folder and the cap in KiB. The watcher reads
// a pipe that only Retake holds, so even after `kill -9` no game is left over,
// whatever its language.
constexpr const char* kLauncher = R"sh(
{ read -r _ <&3; rm -rf "$2"; kill -KILL 0; } >/dev/null 2>&1 &
[ "$3" = 0 ] || ulimit -d "$3" || exit
export RETAKE_GAME_ADDRESS="unix:$2/socket"
exec /bin/sh -c "$1" 3<&-
)sh";

absl::Status CannotStart(int error) {
  return GameLost("the game cannot be started: " +
                  std::generic_category().message(error));
}

absl::StatusOr<std::filesystem::path> MakePrivateFolder() {
  const char* given = std::getenv("TMPDIR");
  const bool usable = given != nullptr && given[0] == '/' &&
                      std::strlen(given) <= kLongestSocketParent;
  std::string name =
      fmt::format("{}/retake-game-XXXXXX", usable ? given : "/tmp");
  if (mkdtemp(name.data()) == nullptr) return CannotStart(errno);
  return name;
}

struct Pipe {
  static absl::StatusOr<Pipe> Open() {
    std::array<int, 2> ends = {};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return CannotStart(errno);
    return Pipe{FileDescriptor(ends[0]), FileDescriptor(ends[1])};
  }

  FileDescriptor out;
  FileDescriptor in;
};

// A process group of its own, with none of this program's signal settings and
// files.
class SpawnSettings {
 public:
  SpawnSettings(int output, int lifeline) {
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, output, STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&files, lifeline, kLifelineDescriptor);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null",
                                     O_RDONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&files, kLifelineDescriptor + 1);
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP |
                                              POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);
  }
  SpawnSettings(const SpawnSettings&) = delete;
  SpawnSettings& operator=(const SpawnSettings&) = delete;
  ~SpawnSettings() {
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
  }

  posix_spawn_file_actions_t files;
  posix_spawnattr_t attributes;
};

bool AcceptsConnections(const std::filesystem::path& path) {
  sockaddr_un address = {};
  address.sun_family = AF_UNIX;
  path.native().copy(address.sun_path, sizeof address.sun_path - 1);
  const FileDescriptor probe(
      socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  return connect(probe.get(), reinterpret_cast<const sockaddr*>(&address),
                 sizeof address) == 0;
}

// A shell that waits for the game reports its signal as an exit code.
std::string HowGameEnded(int wait_status) {
  constexpr int kShellSignalBase = 128;
  const int signal = WIFSIGNALED(wait_status)
                         ? WTERMSIG(wait_status)
                         : WEXITSTATUS(wait_status) - kShellSignalBase;
  const char* name = signal > 0 ? sigabbrev_np(signal) : nullptr;
  if (name == nullptr) {
    return fmt::format("exited with code {}", WEXITSTATUS(wait_status));
  }
  return fmt::format(
      "{} SIG{}",
      signal == SIGKILL || signal == SIGTERM ? "was killed by" : "crashed with",
      name);
}

}  // namespace

absl::StatusOr<std::unique_ptr<GameProcess>> GameProcess::Start(
    const GameCommand& command) {
  std::unique_ptr<GameProcess> process(new GameProcess);
  ASSIGN_OR_RETURN(process->folder_, MakePrivateFolder());
  RETURN_IF_ERROR(process->Spawn(command));
  RETURN_IF_ERROR(At(
      "cannot start " + Quoted(command.text),
      process->AwaitListening(std::chrono::seconds(command.timeout_seconds))));
  return process;
}

GameProcess::~GameProcess() {
  if (id_ != 0) End({}, "was stopped").IgnoreError();
  std::error_code ignored;
  if (!folder_.empty()) std::filesystem::remove_all(folder_, ignored);
}

bool GameProcess::Running() {
  const std::lock_guard lock(mutex_);
  return ending_.ok() && !HasExited();
}

absl::Status GameProcess::End(std::chrono::milliseconds grace,
                              const std::string& otherwise) {
  const std::lock_guard lock(mutex_);
  if (!ending_.ok()) return ending_;
  const Clock::time_point deadline = Clock::now() + grace;
  while (!HasExited() && Clock::now() < deadline) {
    std::this_thread::sleep_for(kProcessPoll);
  }
  const bool exited = HasExited();
  kill(-id_, SIGKILL);
  int wait_status = 0;
  while (waitpid(id_, &wait_status, 0) < 0 && errno == EINTR) {
  }
  std::string account =
      "the game " + (exited ? HowGameEnded(wait_status) : otherwise);
  if (exited && memory_mib_ > 0) {
    account += fmt::format(" (its memory is capped at {} MiB)", memory_mib_);
  }
  if (const std::string words = output_->Finish(); !words.empty()) {
    account += "; its last output: " + words;
  }
  ending_ = GameLost(account);
  return ending_;
}

absl::Status GameProcess::Spawn(const GameCommand& command) {
  ASSIGN_OR_RETURN(Pipe output, Pipe::Open());
  ASSIGN_OR_RETURN(Pipe lifeline, Pipe::Open());
  memory_mib_ = command.memory_mib;
  std::array<std::string, 7> words = {
      "/bin/sh",
      "-c",
      kLauncher,
      "sh",
      command.text,
      folder_,
      std::to_string(uint64_t{memory_mib_} << 10)};
  std::array<char*, words.size() + 1> arguments = {};
  std::ranges::transform(words, arguments.begin(),
                         [](std::string& word) { return word.data(); });
  const SpawnSettings settings(output.in.get(), lifeline.out.get());
  pid_t id = 0;
  const int error =
      posix_spawn(&id, arguments[0], &settings.files, &settings.attributes,
                  arguments.data(), environ);
  if (error != 0) return CannotStart(error);
  id_ = id;
  lifeline_ = std::move(lifeline.in);
  output_.emplace(std::move(output.out), command.on_output);
  return absl::OkStatus();
}

absl::Status GameProcess::AwaitListening(std::chrono::seconds patience) {
  const Clock::time_point deadline = Clock::now() + patience;
  while (!AcceptsConnections(socket())) {
    if (HasExited() || Clock::now() > deadline) {
      return End({}, fmt::format("did not listen at ${} within {} s",
                                 kGameAddressVariable, patience.count()));
    }
    std::this_thread::sleep_for(kProcessPoll);
  }
  return absl::OkStatus();
}

bool GameProcess::HasExited() const {
  siginfo_t news = {};
  return waitid(P_PID, id_, &news, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         news.si_pid != 0;
}

}  // namespace retake
