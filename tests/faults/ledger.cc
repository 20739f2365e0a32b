#include "tests/faults/ledger.h"

#include <algorithm>
#include <utility>

#include "common/scenario_file.h"
#include "common/status.h"
#include "tests/faults/inner_server.h"
#include "tests/support/status_matchers.h"

namespace retake {
namespace {

std::string LogLevel(const std::string& session) {
  return Fact(session, "length of", "the log of changes");
}

absl::Status ReadDocument(const client::Client& client,
                          const std::string& session,
                          std::set<std::string>& facts) {
  ASSIGN_OR_RETURN(const client::IncomingFile file, client.Save());
  ASSIGN_OR_RETURN(const v1::Scenario scenario, ParseScenario(file.content));
  for (const auto& [uuid, entity] : scenario.entities()) {
    facts.insert(Fact(session, "entity", entity.name()));
  }
  ASSIGN_OR_RETURN(const v1::UndoHistory history, client.GetHistory());
  for (const v1::UndoHistory::Entry& step : history.entries()) {
    if (!step.undone()) facts.insert(Fact(session, "step", step.label()));
  }
  return absl::OkStatus();
}

absl::Status ReadTake(const client::Client& client, const std::string& session,
                      const std::string& take, std::set<std::string>& facts) {
  facts.insert(Fact(session, "take", take));
  ASSIGN_OR_RETURN(const v1::SessionStatus status, client.SwitchTake(take));
  for (const v1::Marker& marker : status.markers()) {
    facts.insert(Fact(session, "marker", marker.name()));
  }
  ASSIGN_OR_RETURN(const v1::InputListing listing, client.ListInputs());
  for (const v1::InputListing::Entry& entry : listing.inputs()) {
    facts.insert(InputFact(session, entry.input()));
  }
  return absl::OkStatus();
}

}  // namespace

std::string SessionFact(const std::string& session) {
  return "the session " + session;
}

std::string Fact(const std::string& session, std::string_view kind,
                 const std::string& name) {
  return fmt::format("{}: {} {}", session, kind, name);
}

std::string InputFact(const std::string& session, const v1::Input& input) {
  if (!input.has_order()) {
    return Fact(session, "intervention",
                input.intervention().add().entity().name());
  }
  const v1::Place& goal = input.order().move();
  return Fact(session, "order to", fmt::format("{},{}", goal.x(), goal.z()));
}

void Ledger::Enter(Deed deed, Answer answer) {
  const std::lock_guard lock(mutex_);
  for (const std::string& fact : deed.facts) facts_.emplace(fact, !deed.makes);
  if (answer == Answer::kRefused) {
    ++counts_.refused;
  } else if (answer == Answer::kCutOff) {
    ++counts_.cut_off;
    if (!deed.facts.empty()) cut_off_.push_back(std::move(deed));
  } else {
    ++(deed.kind == Deed::kTransaction ? counts_.transactions
       : deed.kind == Deed::kOrder     ? counts_.orders
                                       : counts_.other_calls);
    Believe(deed);
  }
}

void Ledger::EnterStatus(const std::string& session,
                         const v1::SessionStatus& status) {
  const std::lock_guard lock(mutex_);
  const auto raise = [this](const std::string& name, uint64_t level) {
    levels_[name] = std::max(levels_[name], level);
  };
  raise(LogLevel(session), status.last_change());
  raise(Fact(session, "length of", status.take()), status.end_tick());
}

std::vector<std::string> Ledger::Check(const std::filesystem::path& folder) {
  Found found;
  const v1::SessionList list =
      Must(ClientOf(folder, "any", "auditor").ListSessions());
  for (const v1::SessionList::Summary& summary : list.sessions()) {
    const std::string& name = summary.name();
    const absl::Status read =
        ReadSession(ClientOf(folder, name, "auditor"), name, found);
    if (!read.ok()) found.faults.push_back(MessageOf(At(name, read)));
  }
  for (const Deed& deed : std::exchange(cut_off_, {})) {
    SettleCutOff(deed, folder, found);
  }
  for (const auto& [fact, holds] : facts_) {
    if (found.facts.contains(fact) == holds) continue;
    found.faults.push_back((holds ? "lost " : "should be gone: ") + fact);
  }
  for (const auto& [name, level] : levels_) {
    if (found.levels[name] >= level) continue;
    found.faults.push_back(
        fmt::format("lost {}: {}, not {}", name, found.levels[name], level));
  }
  return found.faults;
}

absl::Status Ledger::ReadSession(const client::Client& client,
                                 const std::string& session, Found& found) {
  found.facts.insert(SessionFact(session));
  ASSIGN_OR_RETURN(const v1::SessionStatus status, client.GetStatus());
  found.levels[LogLevel(session)] = status.last_change();
  ASSIGN_OR_RETURN(const v1::Progress audit, client.Audit());
  counts_.ticks_audited += audit.audit().ticks_checked();
  for (const v1::AuditReport::Fault& fault : audit.audit().faults()) {
    found.faults.push_back(Fact(session, "audit:", fault.ShortDebugString()));
  }
  RETURN_IF_ERROR(ReadDocument(client, session, found.facts));
  if (status.mode() == v1::MODE_RECOVERY) {
    RETURN_IF_ERROR(client.Recover(/*reload=*/false).status());
  }
  ASSIGN_OR_RETURN(const v1::TakeList takes, client.ListTakes());
  for (const v1::TakeSummary& take : takes.takes()) {
    found.levels[Fact(session, "length of", take.name())] = take.end_tick();
    RETURN_IF_ERROR(ReadTake(client, session, take.name(), found.facts));
  }
  return absl::OkStatus();
}

void Ledger::SettleCutOff(const Deed& deed, const std::filesystem::path& folder,
                          Found& found) {
  const bool done = found.facts.contains(deed.facts.front()) == deed.makes;
  ++(done ? counts_.found_whole : counts_.found_absent);
  if (done) Believe(deed);
  for (const std::string& fact : deed.facts) {
    if (found.facts.contains(fact) == facts_[fact]) continue;
    found.faults.push_back("half of a call is there: " + fact);
  }
  if (!deed.request) return;
  const v1::Caller& caller = deed.request->caller();
  const client::Client client =
      ClientOf(folder, caller.session(), caller.user());
  client.SetMode(v1::MODE_EDIT).IgnoreError();
  const auto again = client.Transact(*deed.request);
  if (!again.ok() || again->done_before() != done) {
    found.faults.push_back(fmt::format("a retry did not apply once: {} ({})",
                                       deed.facts.front(),
                                       again.status().ToString()));
  } else if (!done) {
    Believe(deed);
    found.facts.insert(deed.facts.begin(), deed.facts.end());
  }
}

void Ledger::Believe(const Deed& deed) {
  for (const std::string& fact : deed.facts) facts_[fact] = deed.makes;
}

}  // namespace retake
