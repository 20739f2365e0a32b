#include <gmock/gmock.h>

#include "common/files.h"
#include "tests/support/process.h"
#include "tests/support/status_matchers.h"

namespace retake {
namespace {

void ExpectPinnedHashes(const Environment& environment) {
  const Finished run =
      Process({BuiltProgram("retake-hashes")}, environment).Wait();
  ASSERT_EQ(run.exit_code, 0) << run;
  EXPECT_EQ(run.out, Must(ReadFile(RETAKE_SOURCE_DIR
                                   "/tests/determinism/pinned_hashes.txt")))
      << "If the rules or examples were meant to change, run "
         "scripts/check-determinism --pin";
}

TEST(PinnedHashesTest, HoldInThisBuild) { ExpectPinnedHashes({}); }

TEST(PinnedHashesTest, HoldWithoutFusedMultiplyAddInTheCLibrary) {
  ExpectPinnedHashes({{"GLIBC_TUNABLES", "glibc.cpu.hwcaps=-FMA,-AVX2"}});
}

}  // namespace
}  // namespace retake
