#ifndef TESTS_BENCHMARKS_SERVED_TAKE_H_
#define TESTS_BENCHMARKS_SERVED_TAKE_H_

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor_client/client/client.h"
#include "tests/support/process.h"
#include "tests/support/temp_dir.h"

namespace retake::benchmarks {

inline constexpr Tick kTicksPerMinute = 600;

// A real retake-server with a data directory of its own, and one take of a
// scenario in it. Whatever fails, throws.
class ServedTake {
 public:
  // Paused at tick 0.
  explicit ServedTake(const v1::Scenario& scenario);

  const client::Client& client() const { return *client_; }
  client::Client Connect(const std::string& user) const;
  std::filesystem::path File(const std::string& name) const {
    return folder_.path() / name;
  }

  // Each gives the milliseconds that it took.
  double Record(Tick ticks);
  // From the request to the parsed scene, which must be the recording's.
  double Seek(Tick tick) const;
  // From starting a new process to its first scene.
  double Restart(const std::vector<std::string>& options = {});

  Tick end() const { return end_; }
  uint64_t last_hash() const { return last_hash_; }
  // Writes the replay, and learns from it what Seek must give.
  std::filesystem::path Export();

  // Of resident memory, in this process of the server or any before it.
  double PeakMib() const;

 private:
  void Start(std::vector<std::string> options);

  TempDir folder_;
  std::unique_ptr<ServerProcess> server_;
  std::optional<client::Client> client_;
  Tick end_ = 0;
  uint64_t last_hash_ = 0;
  double earlier_peak_ = 0;
  std::vector<uint64_t> hashes_;
};

}  // namespace retake::benchmarks

#endif  // TESTS_BENCHMARKS_SERVED_TAKE_H_
