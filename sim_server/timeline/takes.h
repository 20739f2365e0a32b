#ifndef SIM_SERVER_TIMELINE_TAKES_H_
#define SIM_SERVER_TIMELINE_TAKES_H_

#include <cstdint>
#include <functional>
#include <map>
#include <string_view>
#include <vector>

#include "retake/v1/storage.pb.h"
#include "sim_server/store/journal.h"
#include "sim_server/timeline/basis.h"

namespace retake {

// One play-test.
struct Take {
  uint64_t id() const { return record.id(); }
  Tick end() const { return record.end_tick(); }
  uint64_t inputs_digest() const { return inputs.Digest(0, end() + 1); }
  // Of the note, the expectations and the markers up to `last`. 0 if there are
  // none.
  uint64_t NotesDigest(Tick last) const;
  // Whether it has inputs or any of those that no file holds.
  bool unsaved() const;
  // The view in force at `tick`, or null.
  const v1::Input* ViewAt(Tick tick) const;

  v1::StoredTake record;
  // Orders and interventions.
  InputList inputs;
  // By tick. They are apart, since no state or status depends on them.
  std::vector<v1::Input> views;
  // By the input's id. Apart from the record, which every tick of play stores.
  std::map<uint64_t, v1::Reason> removals;
};

struct Acceptance {
  v1::Chain chain;
  Tick from;
  Basis basis;
};

// The takes of a session, with their recordings and acceptances. References to
// takes stay valid as it changes.
class TakeTable {
 public:
  explicit TakeTable(Journal& journal) : journal_(journal) {}

  absl::Status Load();

  // Oldest first.
  const std::map<uint64_t, Take>& all() const { return takes_; }
  const Take& at(uint64_t id) const { return takes_.at(id); }
  absl::StatusOr<const Take*> Named(std::string_view name) const;
  bool HasAcceptances() const { return !acceptances_.empty(); }
  const Acceptance& acceptance(uint64_t id) const {
    return acceptances_.at(id);
  }

  // An empty take. With no `name`, it is numbered.
  const Take& Create(std::string_view name = "");
  // A take that ends at `tick`, with the orders before it and the
  // interventions up to it. It has no chains yet.
  const Take& Fork(const Take& parent, Tick tick);
  // Its forks become its parent's.
  void Delete(const Take& take);
  void Change(const Take& take,
              const std::function<void(v1::StoredTake&)>& change);

  // Later takes and inputs have higher ids than this.
  uint64_t stamp() const { return counter_.last(); }
  // Gives the inputs their ids, and returns them as recorded. A view replaces
  // any other of its tick, and must not come before the last.
  std::vector<v1::Input> Record(const Take& take,
                                std::vector<v1::Input> inputs);
  // `take`, and the forks made after `stamp` that share the tick of `input`.
  std::vector<const Take*> Heirs(const Take& take, const v1::Input& input,
                                 uint64_t stamp) const;
  // Take inputs out of one take, and put them back.
  void Retract(const Take& take, std::vector<v1::Input> inputs,
               const v1::Reason& reason);
  void Restore(const Take& take, std::vector<v1::Input> inputs);

  void Accept(const Take& take, Acceptance acceptance);
  // Drops the acceptances that no take names.
  void ForgetUnusedAcceptances();
  // Leaves every take with its recording and no states.
  void ForgetStates();

 private:
  uint64_t NextId();
  void NoteRemoval(Take& take, uint64_t input, const v1::Reason& reason);
  void Insert(Take& take, std::vector<v1::Input> inputs);

  Journal& journal_;
  std::map<uint64_t, Take> takes_;
  std::map<uint64_t, Acceptance> acceptances_;
  v1::StoredCounter counter_;
};

}  // namespace retake

#endif  // SIM_SERVER_TIMELINE_TAKES_H_
