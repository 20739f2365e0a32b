#ifndef SIM_SERVER_SESSION_MEMBERS_H_
#define SIM_SERVER_SESSION_MEMBERS_H_

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/ids.h"
#include "common/units.h"
#include "retake/v1/session.pb.h"
#include "sim_server/session/frame_feed.h"

namespace retake {

// The role that a caller acts in.
inline v1::Role RoleOf(const v1::Caller& caller) {
  return caller.role() == v1::ROLE_UNSPECIFIED ? v1::ROLE_ADMIN : caller.role();
}

// Edits that others see, but that are in neither the document nor a take yet.
struct Interaction {
  std::string id;
  v1::Transaction transaction = {};
  // What the others are told.
  std::string doing = {};
  // Where edits of scope now would go.
  uint64_t take = 0;
  Tick tick = 0;
  std::chrono::steady_clock::time_point expiry = {};
};

// A scene, and a digest of all that it was drawn from.
struct Picture {
  uint64_t source = 0;
  uint64_t hash = 0;
  std::shared_ptr<const v1::Scene> scene = nullptr;
};

// One client of a session.
struct Member {
  void EndInteraction(std::string_view how);

  // The user, client and role of its latest request.
  v1::Caller caller;
  uint32_t colour = 0;
  std::chrono::steady_clock::time_point last_seen;
  std::vector<std::shared_ptr<FrameFeed>> feeds;

  std::optional<v1::Camera> camera;
  // Sorted. Apart, so that Stop brings back what was selected before Play.
  std::vector<EntityId> design_selection;
  std::vector<EntityId> test_selection;
  std::optional<Tick> private_tick;
  Picture private_picture;

  std::optional<Interaction> interaction;
  // The id of the last one, and how it ended.
  std::pair<std::string, std::string> ended;
};

// Who is in a session. None of it is stored: clients bring it back.
class Members {
 public:
  using Clock = std::chrono::steady_clock;
  using Table = std::map<std::pair<std::string, std::string>, Member>;

  // By user and client.
  Table& all() { return members_; }
  const Table& all() const { return members_; }
  // Null for the server's own work, which names no session.
  Member* Find(const v1::Caller& caller);

  // Notes that the caller is here. True if that is news.
  bool Greet(const v1::Caller& caller);
  // Drops ended streams, overdue interactions and those who have left. True if
  // there were any.
  bool Sweep();
  // When Sweep will next have work, unless a stream ends before.
  std::optional<Clock::time_point> NextSweep() const;

  void CancelInteractions(std::string_view how);
  // Drops the selections and playheads that belong to a test's world.
  void ForgetWorld();

  bool Watched() const;
  void Announce(const v1::Transition& transition) const;
  void CloseFeeds(const absl::Status& why) const;

  // Names, in order.
  std::vector<std::string> Users() const;
  std::vector<std::string> OthersWatching(const v1::Caller& caller) const;

 private:
  uint32_t ColourFor(const std::string& user) const;
  void MakeRoom();

  Table members_;
};

}  // namespace retake

#endif  // SIM_SERVER_SESSION_MEMBERS_H_
