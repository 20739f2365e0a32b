#ifndef TESTS_FAULTS_CAMPAIGN_H_
#define TESTS_FAULTS_CAMPAIGN_H_

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "sim_server/game/dice.h"
#include "tests/faults/ledger.h"

namespace retake {

// A server, and one way for it to meet a sudden end.
class Victim {
 public:
  virtual ~Victim() = default;

  virtual void Start(const std::filesystem::path& folder) = 0;
  // Starts it, and ends it on the way. False if it came up first.
  virtual bool FellWhileStarting(const std::filesystem::path& folder,
                                 Dice& dice) = 0;
  // Ends it within moments. Clients are at work meanwhile.
  virtual void Strike(Dice& dice) = 0;
  // Leaves the folder for the next start. The clients have stopped.
  virtual void ClearAway(Dice& dice) = 0;
};

struct CampaignReport {
  int under_load = 0;
  int while_starting = 0;
  LedgerCounts calls;
  // What the first check that failed has found.
  std::vector<std::string> losses;

  std::string Summary() const;
};

// Ends the victim `rounds` times under the load of four authors, and now and
// then while it starts. Checks their ledger each time that it is up again.
CampaignReport RunCampaign(Victim& victim, int rounds, uint64_t seed);

// The number in that environment variable, which the long forms set.
int NumberFromEnvironment(const char* name, int otherwise);

}  // namespace retake

#endif  // TESTS_FAULTS_CAMPAIGN_H_
