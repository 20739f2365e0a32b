#ifndef SIM_SERVER_DOCUMENT_HISTORY_H_
#define SIM_SERVER_DOCUMENT_HISTORY_H_

#include <functional>
#include <string_view>
#include <vector>

#include "retake/v1/storage.pb.h"
#include "sim_server/store/journal.h"

namespace retake {

// The undo and redo stacks of all designers. It keeps the actions; carrying
// them out is the caller's job.
class History {
 public:
  explicit History(Journal& journal) : journal_(journal) {}

  absl::Status Load();

  const std::vector<v1::StoredAction>& all() const { return actions_; }

  // Forgets what the action's author could redo, and their oldest action once
  // they have 1,000.
  void Push(v1::StoredAction action);

  void ForgetIf(const std::function<bool(const v1::StoredAction&)>& unwanted);

  // Null if there is none. Valid until the next Push.
  const v1::StoredAction* NextUndo(std::string_view author) const;
  const v1::StoredAction* NextRedo(std::string_view author) const;

  // Moves an action from one stack to the other.
  void Toggle(const v1::StoredAction& action);

 private:
  Journal& journal_;
  std::vector<v1::StoredAction> actions_;
};

}  // namespace retake

#endif  // SIM_SERVER_DOCUMENT_HISTORY_H_
