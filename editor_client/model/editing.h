#ifndef EDITOR_CLIENT_MODEL_EDITING_H_
#define EDITOR_CLIENT_MODEL_EDITING_H_

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "editor_client/model/editor.h"

// Changing the scenario or the world.
namespace retake::model {

using Edits = std::vector<v1::Edit>;
// Takes the place of the usual report of an error. Warnings are still remarked.
using OnEdited =
    std::function<void(const absl::StatusOr<v1::TransactionResult>&)>;

v1::Edit SetEdit(std::string path, std::string json);

// The chosen scope in edit mode, and otherwise the scenario.
v1::Scope ScopeInForce(const Editor& editor);

// One undo step, based on the revision and epoch on screen. With no `label`,
// the server describes it.
void Transact(Editor& editor, std::string label, Edits edits,
              v1::Scope scope = v1::SCOPE_SCENARIO, OnEdited done = {});

// A drag, stroke or field being typed, which the others see live and which
// makes one undo step. It never waits for the server: while that is busy,
// updates are merged. Destroying it before Commit cancels it.
class LiveEdit {
 public:
  LiveEdit(Editor& editor, std::string label,
           v1::Scope scope = v1::SCOPE_SCENARIO);
  LiveEdit(const LiveEdit&) = delete;
  LiveEdit& operator=(const LiveEdit&) = delete;
  ~LiveEdit();

  void Replace(Edits edits);
  void Append(const Edits& edits);
  // Edits that the server cannot take are not shown, and refused only here.
  void Commit(OnEdited done = {});

 private:
  struct Shared;

  void Update();

  Editor& editor_;
  // Null once it is committed.
  std::shared_ptr<Shared> shared_;
};

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_EDITING_H_
