#include "sim_server/session/api/shapes.h"
#include "sim_server/session/change_log.h"
#include "sim_server/session/presence.h"

namespace retake::api {

absl::StatusOr<std::unique_ptr<FrameReader>> Watch(
    Session& session, const v1::WatchRequest& request) {
  return session.Watch(request.caller(), !request.without_scenes());
}

StatusResult SetPresence(Session& session, const v1::PresenceRequest& request) {
  return TellBy(session, request, retake::SetPresence);
}

absl::StatusOr<v1::Snapshot> SeekPrivately(
    Session& session, const v1::PrivateSeekRequest& request) {
  return session.Ask<v1::Snapshot>(
      request.caller(),
      [&request](Workspace& space) -> absl::StatusOr<v1::Snapshot> {
        RETURN_IF_ERROR(retake::SeekPrivately(space, request));
        return SnapshotOf(space, request.with_scene());
      });
}

absl::StatusOr<v1::ChangeLog> ListChanges(Session& session,
                                          const v1::ChangesRequest& request) {
  return session.Ask<v1::ChangeLog>(
      request.caller(), [&request](Workspace& space) {
        return retake::ListChanges(space, request);
      });
}

}  // namespace retake::api
