#ifndef EDITOR_CLIENT_MODEL_TOOLS_SKIP_REPORTER_H_
#define EDITOR_CLIENT_MODEL_TOOLS_SKIP_REPORTER_H_

#include <set>

#include "editor_client/model/tools/objects.h"

namespace retake::tools {

// Remarks on orders that the game skips in live play. In a paused game the
// server foresees that, and says so in its answer to the order.
class SkipReporter {
 public:
  explicit SkipReporter(Editor& editor);

  // Watches those who have just been given an order, for a short while.
  void Watch(const Objects& takers);

 private:
  void OnFrame();

  Editor& editor_;
  std::set<EntityId> watched_;
  // The ticks that have yet to be asked about.
  Tick from_ = 0;
  Tick until_ = 0;
  model::Subscriptions subscriptions_;
};

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_SKIP_REPORTER_H_
