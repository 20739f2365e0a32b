#include "editor_client/model/transport.h"

#include <algorithm>
#include <utility>

namespace retake::model {

void ChangeMode(Editor& editor, Remote::Call call, Remote::Done done) {
  editor.interrupted.Emit();
  ++editor.mode_changes_pending;
  editor.Reroute();
  editor.remote.Send(std::move(call), [&editor, done = std::move(done)](
                                          const absl::Status& status) {
    --editor.mode_changes_pending;
    editor.Reroute();
    if (done) return done(status);
    if (!status.ok()) editor.remote.failed.Emit(status);
  });
}

void EnterMode(Editor& editor, v1::Mode mode, const v1::Pace& pace) {
  ChangeMode(editor, [mode, pace](const client::Client& server) {
    return server.SetMode(mode, pace).status();
  });
}

void Seek(Editor& editor, Tick tick) {
  const v1::SessionStatus& status = editor.session.status();
  // A viewer's only playhead is a private one.
  const bool alone = status.detached() || status.role() == v1::ROLE_VIEWER;
  editor.remote.SendNewest("seek", [tick = std::min(tick, status.end_tick()),
                                    alone, epoch = status.epoch()](
                                       const client::Client& any) {
    const client::Client server = any.InEpoch(epoch);
    return (alone ? server.SeekPrivately(tick) : server.Seek(tick)).status();
  });
}

}  // namespace retake::model
