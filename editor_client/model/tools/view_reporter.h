#ifndef EDITOR_CLIENT_MODEL_TOOLS_VIEW_REPORTER_H_
#define EDITOR_CLIENT_MODEL_TOOLS_VIEW_REPORTER_H_

#include "editor_client/model/tools/tool.h"

namespace retake::tools {

// Tells the server of the camera a few times a second, if it has changed: for
// the other designers and, in play, for the recording.
class ViewReporter {
 public:
  explicit ViewReporter(Editor& editor);

  // A camera that is `directed` is not the player's view.
  void Advance(float seconds, bool directed);

 private:
  Editor& editor_;
  float rest_seconds_ = 0;
  bool shared_ = false;
  bool recorded_ = false;
  model::Subscriptions subscriptions_;
};

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_VIEW_REPORTER_H_
