// libFuzzer's hooks. scripts/fuzz sets the variables that they read.

#include <sys/time.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <optional>

#include "common/address.h"
#include "common/ids.h"
#include "tests/fuzz/target.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace retake::fuzz {
namespace {

// Limits count CPU time, so that a busy machine changes no result.
constexpr int kSecondsForOneInput = 20;

struct Campaign {
  Target target;
  Dictionary dictionary;
  std::clock_t end;
};

Campaign StartCampaign() {
  for (const Target& target : AllTargets()) {
    if (target.name != EnvironmentValue("RETAKE_FUZZ_TARGET")) continue;
    const std::filesystem::path corpus = EnvironmentValue("RETAKE_FUZZ_CORPUS");
    if (!corpus.empty()) {
      for (const std::string& seed : target.seeds()) {
        std::ofstream(corpus / Hex(HashBytes(seed))) << seed;
      }
    }
    const int seconds =
        std::atoi(EnvironmentValue("RETAKE_FUZZ_SECONDS").c_str());
    return {target, Dictionary(target.sample()), seconds * CLOCKS_PER_SEC};
  }
  for (const Target& target : AllTargets()) std::puts(target.name.data());
  std::exit(0);
}

const Campaign& TheCampaign() {
  static const Campaign kCampaign = StartCampaign();
  return kCampaign;
}

void AbortAfter(int cpu_seconds) {
  const itimerval timer = {{0, 0}, {cpu_seconds, 0}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

void MutateByEngine(std::string& bytes) {
  const size_t size = bytes.size();
  bytes.resize(size + 64);
  bytes.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(bytes.data()), size,
                                bytes.size()));
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  google::protobuf::SetLogHandler(nullptr);
  std::signal(SIGPROF, [](int /*signal*/) { std::abort(); });
  TheCampaign();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  AbortAfter(kSecondsForOneInput);
  TheCampaign().target.run({reinterpret_cast<const char*>(data), size});
  AbortAfter(0);
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size,
                                          size_t max_size, unsigned seed) {
  const Campaign& campaign = TheCampaign();
  // libFuzzer takes this as a request to report and stop.
  if (campaign.end > 0 && std::clock() > campaign.end) std::raise(SIGUSR1);
  std::string input(reinterpret_cast<const char*>(data), size);
  Mutator mutator(campaign.dictionary, seed, MutateByEngine);
  campaign.target.mutate(input, mutator);
  if (input.empty() || input.size() > max_size) return size;
  return input.copy(reinterpret_cast<char*>(data), max_size);
}

}  // namespace retake::fuzz
