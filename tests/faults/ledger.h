#ifndef TESTS_FAULTS_LEDGER_H_
#define TESTS_FAULTS_LEDGER_H_

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "editor_client/client/client.h"

namespace retake {

// What one call does, as facts that can be read back, such as "main: entity
// e7". No two calls make the same fact.
struct Deed {
  enum Kind { kTransaction, kOrder, kOther };

  Kind kind = kOther;
  std::vector<std::string> facts = {};
  // False if the call takes them away.
  bool makes = true;
  // Is sent again if the call was cut off, and must then apply once.
  std::optional<v1::Transaction> request = std::nullopt;
};

enum class Answer { kDone, kRefused, kCutOff };

// Counts over any number of ledgers.
struct LedgerCounts {
  int transactions = 0;
  int orders = 0;
  int other_calls = 0;
  int refused = 0;
  int cut_off = 0;
  // Of the calls that were cut off, those whose facts had to be all there or
  // all absent.
  int found_whole = 0;
  int found_absent = 0;
  uint64_t ticks_audited = 0;
};

// The clients' own record of what a server has promised them. It shares no code
// with the store. Any thread may enter things.
class Ledger {
 public:
  explicit Ledger(LedgerCounts& counts) : counts_(counts) {}

  void Enter(Deed deed, Answer answer);
  // The reply to a change promises its log of changes and its take's length.
  void EnterStatus(const std::string& session, const v1::SessionStatus& status);

  // Reads every session of the server in `folder`, audits it, and lists what is
  // wrong. This settles the calls that were cut off.
  std::vector<std::string> Check(const std::filesystem::path& folder);

 private:
  struct Found {
    std::set<std::string> facts;
    std::map<std::string, uint64_t> levels;
    std::vector<std::string> faults;
  };

  absl::Status ReadSession(const client::Client& client,
                           const std::string& session, Found& found);
  void SettleCutOff(const Deed& deed, const std::filesystem::path& folder,
                    Found& found);
  void Believe(const Deed& deed);

  LedgerCounts& counts_;
  std::mutex mutex_;
  std::map<std::string, bool> facts_;
  // Numbers that never fall.
  std::map<std::string, uint64_t> levels_;
  std::vector<Deed> cut_off_;
};

// The facts, as both sides word them.
std::string SessionFact(const std::string& session);
std::string Fact(const std::string& session, std::string_view kind,
                 const std::string& name);
std::string InputFact(const std::string& session, const v1::Input& input);

}  // namespace retake

#endif  // TESTS_FAULTS_LEDGER_H_
