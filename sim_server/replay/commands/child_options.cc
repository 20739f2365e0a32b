#include <fmt/format.h>

#include <string>

#include "absl/strings/numbers.h"
#include "sim_server/replay/commands/commands.h"

namespace retake {
namespace {

constexpr int kMostChildJobs = 1024;
constexpr int kLeastChildMib = 64;
constexpr int kMostChildMib = 1 << 24;

// CLI11's own check lets "nan" through.
std::string ObjectionToSeconds(const std::string& text) {
  double seconds = 0;
  return absl::SimpleAtod(text, &seconds) && seconds > 0
             ? ""
             : fmt::format("takes a number of seconds above 0, not '{}'", text);
}

}  // namespace

void AddChildOptions(CLI::App& command, ChildOptions& options) {
  command
      .add_option("--jobs", options.jobs,
                  "Child processes at once; by default, one for each core")
      ->type_name("N")
      ->check(CLI::Range(1, kMostChildJobs).description(""));
  options.timeout_per_tick = true;
  command
      .add_option_function<double>(
          "--timeout",
          [&options](double seconds) {
            options.timeout_seconds = seconds;
            options.timeout_per_tick = false;
          },
          fmt::format("Time that a child may take in all; by default, it may "
                      "take {} s for each tick",
                      options.timeout_seconds))
      ->type_name("SECONDS")
      ->check(ObjectionToSeconds);
  command
      .add_option("--memory", options.memory_mib,
                  fmt::format("Memory that a child may take; by default, {}",
                              options.memory_mib))
      ->type_name("MIB")
      ->check(CLI::Range(kLeastChildMib, kMostChildMib).description(""));
}

}  // namespace retake
