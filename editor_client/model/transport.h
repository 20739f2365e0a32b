#ifndef EDITOR_CLIENT_MODEL_TRANSPORT_H_
#define EDITOR_CLIENT_MODEL_TRANSPORT_H_

#include "common/units.h"
#include "editor_client/model/editor.h"

// Moving through time, and between modes.
namespace retake::model {

// Sends a call that may change the mode. It first drops drags and half-typed
// fields, and input goes to the camera alone until it is answered.
void ChangeMode(Editor& editor, Remote::Call call, Remote::Done done = {});
void EnterMode(Editor& editor, v1::Mode mode, const v1::Pace& pace = {});

// Moves the editor's playhead, private or shared. Only the newest seek waits.
void Seek(Editor& editor, Tick tick);

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_TRANSPORT_H_
