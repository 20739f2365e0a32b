#ifndef TESTS_FUZZ_TARGET_H_
#define TESTS_FUZZ_TARGET_H_

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tests/fuzz/mutator.h"

namespace retake::fuzz {

// One kind of input, for libFuzzer and for the tests alike.
struct Target {
  std::string_view name;
  // Well-formed inputs.
  std::vector<std::string> (*seeds)();
  // The text from which mutations take their words and lines.
  std::string (*sample)();
  void (*mutate)(std::string& input, Mutator& mutator);
  // Says whether the product accepted the input. Throws if it broke a rule.
  bool (*run)(const std::string& input);
};

Target ConditionTarget();
Target PathTarget();
Target ReplayTarget();
Target ScenarioTarget();
Target SmallTarget();
Target StateTarget();
Target TransactionTarget();
Target ZeroAdTarget();

std::vector<Target> AllTargets();

// The files in a folder below tests/fuzz, by name. It need not exist.
std::vector<std::filesystem::path> FilesIn(const std::filesystem::path& folder);
std::vector<std::string> ContentsOf(const std::filesystem::path& folder);

}  // namespace retake::fuzz

#endif  // TESTS_FUZZ_TARGET_H_
