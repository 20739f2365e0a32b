#include "editor_client/client/local_server.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <string>
#include <thread>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "common/file_lock.h"
#include "common/files.h"
#include "common/status.h"
#include "editor_client/client/game_key.h"

namespace retake::client {
namespace {

constexpr std::string_view kServerProgram = "retake-server";
// Long enough for a server to recover a large store on a busy machine.
constexpr std::chrono::seconds kServerPatience(60);

bool Eventually(const std::stop_token& stop,
                absl::FunctionRef<bool()> condition) {
  const auto deadline = std::chrono::steady_clock::now() + kServerPatience;
  while (!condition()) {
    if (stop.stop_requested() || std::chrono::steady_clock::now() > deadline)
      return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

absl::StatusOr<FileLock> WaitForLock(const std::filesystem::path& path,
                                     const std::stop_token& stop = {}) {
  absl::StatusOr<FileLock> lock;
  Eventually(stop, [&] {
    lock = FileLock::Acquire(path);
    return !absl::IsFailedPrecondition(lock.status());
  });
  return lock;
}

// Held while starting or stopping the server, so that clients take turns.
absl::StatusOr<FileLock> WaitForTurn(const Address& address,
                                     const std::stop_token& stop = {}) {
  return WaitForLock(address.socket.parent_path() / "start.lock", stop);
}

std::string ServerProgram() {
  std::error_code error;
  const auto beside = std::filesystem::read_symlink("/proc/self/exe", error)
                          .replace_filename(kServerProgram);
  return !error && access(beside.c_str(), X_OK) == 0
             ? beside.string()
             : std::string(kServerProgram);
}

absl::StatusOr<Address> AddressFor(const std::string& game) {
  ASSIGN_OR_RETURN(Address address, LocalServerAddress());
  if (game.empty()) return address;
  address.socket.replace_filename(GameKey(game) + ".sock");
  return ParseAddress(address.ToString());
}

absl::StatusOr<std::vector<std::string>> ServerWords(const std::string& game,
                                                     const Address& address) {
  if (game.empty()) return std::vector{ServerProgram()};
  ASSIGN_OR_RETURN(std::filesystem::path data, LocalDataDirectory());
  data += "-games";
  return std::vector<std::string>{ServerProgram(), "--game=" + game,
                                  "--listen",      address.ToString(),
                                  "--data",        data / GameKey(game)};
}

// The server gets a session of its own and none of our files, so that neither
// Ctrl-C nor a pipe that waits for its end is tied to it.
absl::StatusOr<pid_t> SpawnServer(const std::string& game,
                                  const Address& address,
                                  const std::filesystem::path& log) {
  ASSIGN_OR_RETURN(std::vector<std::string> words, ServerWords(game, address));
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY,
                                   0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log.c_str(),
                                   O_WRONLY | O_CREAT | O_APPEND,
                                   S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  // A game's command may name files from here.
  if (game.empty()) posix_spawn_file_actions_addchdir_np(&files, "/");
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

  const std::string& program = words.front();
  std::vector<char*> arguments(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  pid_t server = 0;
  const int error = posix_spawnp(&server, program.c_str(), &files, &attributes,
                                 arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) {
    return Unavailable(
        "cannot start {}: {}; put it beside this program or on PATH, or name a "
        "running server with --server",
        program, std::strerror(error));
  }
  return server;
}

std::string LastLine(const std::filesystem::path& log) {
  std::string text = ReadFile(log).value_or("");
  absl::StripTrailingAsciiWhitespace(&text);
  return text.substr(text.rfind('\n') + 1);
}

}  // namespace

absl::StatusOr<Address> EnsureLocalServer(const std::string& game,
                                          const std::stop_token& stop) {
  ASSIGN_OR_RETURN(Address address, AddressFor(game));
  const auto listening = [&] { return ConnectToSocket(address).valid(); };
  if (listening()) return address;
  ASSIGN_OR_RETURN(const FileLock turn, WaitForTurn(address, stop));
  // A server that holds the socket's lock is on its way up or down.
  Eventually(stop, [&] {
    return listening() || !absl::IsFailedPrecondition(
                              FileLock::Acquire(address.LockFile()).status());
  });
  if (listening()) return address;

  if (stop.stop_requested()) return Cancelled("cancelled");

  const auto log =
      std::filesystem::path(address.socket).replace_extension(".log");
  ASSIGN_OR_RETURN(const pid_t server, SpawnServer(game, address, log));
  bool exited = false;
  Eventually(stop, [&] {
    exited = waitpid(server, nullptr, WNOHANG) != 0;
    return exited || listening();
  });
  // A caller that outlives the server would otherwise keep it as a zombie.
  if (!exited) std::thread([server] { waitpid(server, nullptr, 0); }).detach();
  if (listening()) return address;
  return Unavailable("the local server did not start; its log, {}, ends: {}",
                     log.string(), LastLine(log));
}

bool LocalServerRuns(const std::string& game) {
  const absl::StatusOr<Address> address = AddressFor(game);
  return address.ok() && ConnectToSocket(*address).valid();
}

absl::StatusOr<bool> StopLocalServer(const std::string& game) {
  ASSIGN_OR_RETURN(const Address address, AddressFor(game));
  ASSIGN_OR_RETURN(const FileLock turn, WaitForTurn(address));
  // The kernel names the listener. A stored process id could be stale.
  ucred listener = {};
  {
    const FileDescriptor connection = ConnectToSocket(address);
    if (!connection.valid()) return false;
    socklen_t size = sizeof(listener);
    getsockopt(connection.get(), SOL_SOCKET, SO_PEERCRED, &listener, &size);
  }
  if (listener.pid <= 0 || listener.pid == getpid() ||
      listener.uid != geteuid() || kill(listener.pid, SIGTERM) != 0) {
    return Refused(
        "the server at {} cannot be stopped from here; send it SIGTERM where "
        "it was started",
        address.ToString());
  }
  RETURN_IF_ERROR(At("the server is still shutting down",
                     WaitForLock(address.LockFile()).status()));
  return true;
}

}  // namespace retake::client
