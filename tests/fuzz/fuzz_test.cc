// Runs the fuzz targets without libFuzzer. See docs/fuzzing.md.

#include <gtest/gtest.h>

#include "common/address.h"
#include "common/files.h"
#include "common/text.h"
#include "tests/fuzz/rules.h"
#include "tests/fuzz/target.h"

namespace retake::fuzz {

void PrintTo(const Target& target, std::ostream* out) { *out << target.name; }

namespace {

class FuzzTest : public ::testing::TestWithParam<Target> {};

TEST_P(FuzzTest, SeedsAndFindingsBreakNoRule) {
  const Target& target = GetParam();
  for (const std::string& seed : target.seeds()) {
    EXPECT_NO_THROW(target.run(seed)) << Quoted(seed);
  }
  for (const auto& file :
       FilesIn(std::filesystem::path("findings") / target.name)) {
    EXPECT_NO_THROW(target.run(Need(ReadFile(file), "it is read"))) << file;
  }
}

// A target that takes all or nothing has stopped reaching the product.
TEST_P(FuzzTest, MutationsBreakNoRuleAndSomeAreAccepted) {
  const std::string wish = EnvironmentValue("RETAKE_FUZZ_MUTATIONS");
  const int mutations = wish.empty() ? 200 : std::stoi(wish);
  const google::protobuf::LogSilencer quiet;
  const Target& target = GetParam();
  const Dictionary dictionary(target.sample());
  Mutator mutator(dictionary, mutations);
  std::vector<std::string> corpus = target.seeds();
  int accepted = 0;
  for (int i = 0; i < mutations; ++i) {
    std::string input = mutator.dice().Pick(corpus);
    target.mutate(input, mutator);
    bool taken = false;
    ASSERT_NO_THROW(taken = target.run(input)) << Printable(input);
    if (!taken) continue;
    ++accepted;
    corpus.push_back(std::move(input));
  }
  EXPECT_GT(accepted, mutations / 20);
  EXPECT_LT(accepted, mutations * 19 / 20);
}

INSTANTIATE_TEST_SUITE_P(, FuzzTest, ::testing::ValuesIn(AllTargets()));

}  // namespace
}  // namespace retake::fuzz
