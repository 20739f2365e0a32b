#ifndef SIM_SERVER_DOCUMENT_DOCUMENT_H_
#define SIM_SERVER_DOCUMENT_DOCUMENT_H_

#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "retake/v1/storage.pb.h"
#include "sim_server/document/draft.h"
#include "sim_server/game/revision.h"
#include "sim_server/store/journal.h"

namespace retake {

// A scenario and its past revisions, numbered in order. It is stored as one
// whole revision and a log of reversible changes.
class Document {
 public:
  using Step = std::shared_ptr<const v1::StoredRevision>;

  explicit Document(Journal& journal) : journal_(journal) {}

  // A copy that shares the revisions, for another thread to read.
  Document(const Document& other, Journal& journal);

  // One of these is called first.
  void Start(RevisionPtr first, uint64_t number = 1);
  absl::Status Load();

  const RevisionPtr& head() const { return head_; }
  uint64_t number() const { return oldest_ + log_.size(); }
  // Revisions before this one have been forgotten.
  uint64_t oldest() const { return oldest_; }

  absl::StatusOr<RevisionPtr> At(uint64_t number);

  // How each revision after `number` came about.
  std::span<const Step> Since(uint64_t number) const;
  const v1::StoredRevision& Making(uint64_t number) const {
    return *Since(number - 1).front();
  }

  // Makes `next`, which `changes` lead to, the head. An undo or redo names the
  // revision that it is of as `origin`.
  void Commit(RevisionPtr next, Changes changes, const v1::Reason& reason,
              uint64_t origin = 0);

  // Forgets revisions before `number`, apart from those that conflicts and
  // opening still need.
  void ForgetBefore(uint64_t number);

 private:
  void StoreWhole();
  void Remember(uint64_t number, RevisionPtr revision);

  Journal& journal_;
  RevisionPtr head_;
  uint64_t oldest_ = 1;
  std::vector<Step> log_;
  std::deque<std::pair<uint64_t, RevisionPtr>> recent_;
};

}  // namespace retake

#endif  // SIM_SERVER_DOCUMENT_DOCUMENT_H_
