#ifndef TESTS_SUPPORT_PROCESS_H_
#define TESTS_SUPPORT_PROCESS_H_

#include <sys/types.h>

#include <functional>
#include <map>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "tests/support/temp_dir.h"

namespace retake {

using Environment = std::map<std::string, std::string>;

struct Finished {
  // As a shell reports it: 128 and the signal's number, if one ended it.
  int exit_code;
  std::string out;
  std::string err;
};
std::ostream& operator<<(std::ostream& stream, const Finished& finished);

// A running program, which is killed with the object or the test. It has
// private XDG folders and no RETAKE_ variables unless `environment` gives some,
// so it never finds the server or data of whoever runs the tests.
class Process {
 public:
  explicit Process(std::vector<std::string> command,
                   const Environment& environment = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  pid_t id() const { return id_; }
  bool Running();
  void Signal(int signal);
  Finished Wait();
  // What it has written to standard error so far.
  std::string Errors() const;

 private:
  void Reap(int options);

  TempDir folder_;
  pid_t id_;
  std::optional<int> exit_code_;
};

// The path of one of the built programs.
std::string BuiltProgram(const std::string& name);

// Polls until `condition` holds. Throws, naming `what`, after two minutes.
void WaitUntil(const std::string& what, const std::function<bool()>& condition);

// A retake-server that is listening.
class ServerProcess : public Process {
 public:
  explicit ServerProcess(std::vector<std::string> arguments,
                         const Environment& environment = {});

  // As its log gave it.
  const std::string& address() const { return address_; }

 private:
  std::string address_;
};

}  // namespace retake

#endif  // TESTS_SUPPORT_PROCESS_H_
