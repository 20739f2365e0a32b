#include "tests/support/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <stdexcept>
#include <string_view>
#include <system_error>
#include <thread>
#include <utility>

#include <cstdlib>
#include "common/file_descriptor.h"
#include "common/files.h"
#include "tests/support/status_matchers.h"

namespace retake {
namespace {

constexpr int kExitNotRun = 127;
constexpr int kExitBySignal = 128;

std::vector<std::string> ChildEnvironment(Environment chosen,
                                          const std::string& folder) {
  chosen.try_emplace("XDG_RUNTIME_DIR", folder);
  chosen.try_emplace("XDG_DATA_HOME", folder + "/data");
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    const std::string entry = *inherited;
    const size_t equals = entry.find('=');
    if (!entry.starts_with("RETAKE_"))
      chosen.try_emplace(entry.substr(0, equals), entry.substr(equals + 1));
  }
  std::vector<std::string> entries;
  entries.reserve(chosen.size());
  for (const auto& [name, value] : chosen)
    entries.push_back(fmt::format("{}={}", name, value));
  return entries;
}

std::vector<char*> NullTerminated(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

FileDescriptor CreateCapture(const std::filesystem::path& path) {
  return FileDescriptor(
      open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
}

std::vector<std::string> ServerCommand(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), BuiltProgram("retake-server"));
  return arguments;
}

}  // namespace

std::ostream& operator<<(std::ostream& stream, const Finished& finished) {
  return stream << "exit code " << finished.exit_code
                << "\nout: " << finished.out << "\nerr: " << finished.err;
}

Process::Process(std::vector<std::string> command,
                 const Environment& environment) {
  std::vector<std::string> entries =
      ChildEnvironment(environment, folder_.path());
  const std::vector<char*> arguments = NullTerminated(command);
  const std::vector<char*> variables = NullTerminated(entries);
  const FileDescriptor out = CreateCapture(folder_.path() / "out");
  const FileDescriptor err = CreateCapture(folder_.path() / "err");
  id_ = fork();
  if (id_ < 0) throw std::system_error(errno, std::generic_category(), "fork");
  if (id_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(out.get(), STDOUT_FILENO);
  dup2(err.get(), STDERR_FILENO);
  execve(arguments.front(), arguments.data(), variables.data());
  _exit(kExitNotRun);
}

Process::~Process() {
  Signal(SIGKILL);
  Reap(0);
}

void Process::Reap(int options) {
  int status = 0;
  if (exit_code_.has_value() || waitpid(id_, &status, options) != id_) return;
  exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status)
                                 : kExitBySignal + WTERMSIG(status);
}

bool Process::Running() {
  Reap(WNOHANG);
  return !exit_code_.has_value();
}

void Process::Signal(int signal) {
  if (Running()) kill(id_, signal);
}

Finished Process::Wait() {
  WaitUntil("a program to end", [&] { return !Running(); });
  return {*exit_code_, Must(ReadFile(folder_.path() / "out")), Errors()};
}

std::string Process::Errors() const {
  return Must(ReadFile(folder_.path() / "err"));
}

std::string BuiltProgram(const std::string& name) {
  // Lets the tests run on other programs, such as installed ones.
  const char* folder = std::getenv("RETAKE_BIN_DIR");
  return std::string(folder != nullptr ? folder : RETAKE_BIN_DIR) + "/" + name;
}

void WaitUntil(const std::string& what,
               const std::function<bool()>& condition) {
  const auto deadline =
      std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline)
      throw std::runtime_error("gave up waiting for " + what);
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

ServerProcess::ServerProcess(std::vector<std::string> arguments,
                             const Environment& environment)
    : Process(ServerCommand(std::move(arguments)), environment) {
  static constexpr std::string_view kReady = "listening on ";
  WaitUntil("the server to listen", [&] {
    if (!Running()) throw std::runtime_error("the server ended: " + Errors());
    const std::string log = Errors();
    const size_t start = log.find(kReady);
    const size_t end = log.find('\n', start);
    if (end == std::string::npos) return false;
    address_ = log.substr(start, end - start).substr(kReady.size());
    return true;
  });
}

}  // namespace retake
