#include "sim_server/session/members.h"

#include <algorithm>
#include <array>
#include <set>

#include "common/hash.h"

namespace retake {
namespace {

// Besides those who watch, whom the limit on streams bounds.
constexpr int kMostIdleMembers = 128;

// They show on a dark ground, and none is the timeline's green, amber or red.
constexpr std::array<uint32_t, 10> kMemberColours = {
    0x4fc3f7, 0xf48fb1, 0xb39ddb, 0x4db6ac, 0xffab91,
    0x7986cb, 0xe6ee9c, 0xce93d8, 0xbcaaa4, 0x90a4ae};

// A command line has no stream, so it counts as here for a while.
Members::Clock::time_point Departure(const Member& member) {
  if (!member.feeds.empty()) return Members::Clock::time_point::max();
  return member.last_seen + std::chrono::minutes(member.private_tick ? 60 : 5);
}

}  // namespace

void Member::EndInteraction(std::string_view how) {
  if (!interaction) return;
  ended = {std::move(interaction->id), std::string(how)};
  interaction.reset();
}

Member* Members::Find(const v1::Caller& caller) {
  if (caller.session().empty()) return nullptr;
  const auto found = members_.find({caller.user(), caller.client()});
  return found != members_.end() ? &found->second : nullptr;
}

bool Members::Greet(const v1::Caller& caller) {
  if (caller.session().empty()) return false;
  Member* member = Find(caller);
  const bool news =
      member == nullptr || member->caller.role() != RoleOf(caller);
  if (member == nullptr) {
    MakeRoom();
    const uint32_t colour = ColourFor(caller.user());
    member = &members_[{caller.user(), caller.client()}];
    member->colour = colour;
    member->caller.set_session(caller.session());
    member->caller.set_user(caller.user());
    member->caller.set_client(caller.client());
  }
  member->caller.set_role(RoleOf(caller));
  member->last_seen = Clock::now();
  return news;
}

bool Members::Sweep() {
  const Clock::time_point now = Clock::now();
  bool changed = false;
  for (auto at = members_.begin(); at != members_.end();) {
    Member& member = at->second;
    const bool disconnected =
        std::erase_if(member.feeds,
                      [](const auto& feed) { return feed->abandoned(); }) > 0 &&
        member.feeds.empty();
    const bool overdue =
        member.interaction && member.interaction->expiry <= now;
    if (disconnected) {
      member.EndInteraction("was cancelled by a disconnect");
      member.last_seen = now;
    }
    if (overdue) member.EndInteraction("timed out");
    const bool left = Departure(member) <= now ||
                      (disconnected && !member.caller.client().empty());
    changed = changed || disconnected || overdue || left;
    at = left ? members_.erase(at) : std::next(at);
  }
  return changed;
}

std::optional<Members::Clock::time_point> Members::NextSweep() const {
  Clock::time_point next = Clock::time_point::max();
  for (const auto& [key, member] : members_) {
    next = std::min(next, Departure(member));
    if (member.interaction) next = std::min(next, member.interaction->expiry);
  }
  if (next == Clock::time_point::max()) return std::nullopt;
  return next;
}

void Members::CancelInteractions(std::string_view how) {
  for (auto& [key, member] : members_) member.EndInteraction(how);
}

void Members::ForgetWorld() {
  for (auto& [key, member] : members_) {
    member.test_selection.clear();
    member.private_tick.reset();
    member.private_picture = {};
  }
}

bool Members::Watched() const {
  return std::ranges::any_of(
      members_, [](const auto& entry) { return !entry.second.feeds.empty(); });
}

void Members::Announce(const v1::Transition& transition) const {
  for (const auto& [key, member] : members_) {
    for (const auto& feed : member.feeds) feed->Announce(transition);
  }
}

void Members::CloseFeeds(const absl::Status& why) const {
  for (const auto& [key, member] : members_) {
    for (const auto& feed : member.feeds) feed->Close(why);
  }
}

std::vector<std::string> Members::Users() const {
  std::set<std::string> users;
  for (const auto& [key, member] : members_) users.insert(key.first);
  return {users.begin(), users.end()};
}

std::vector<std::string> Members::OthersWatching(
    const v1::Caller& caller) const {
  std::set<std::string> users;
  for (const auto& [key, member] : members_) {
    if (!member.feeds.empty() && key.first != caller.user()) {
      users.insert(key.first);
    }
  }
  return {users.begin(), users.end()};
}

// The name picks it, so it is the same from day to day, unless it is taken.
uint32_t Members::ColourFor(const std::string& user) const {
  std::set<uint32_t> taken;
  for (const auto& [key, member] : members_) {
    if (key.first == user) return member.colour;
    taken.insert(member.colour);
  }
  const size_t first = HashBytes(user) % kMemberColours.size();
  for (size_t i = 0; i < kMemberColours.size(); ++i) {
    const uint32_t colour = kMemberColours[(first + i) % kMemberColours.size()];
    if (!taken.contains(colour)) return colour;
  }
  return kMemberColours[first];
}

void Members::MakeRoom() {
  const auto idle = [](const auto& entry) {
    return entry.second.feeds.empty();
  };
  if (std::ranges::count_if(members_, idle) < kMostIdleMembers) return;
  members_.erase(std::ranges::min_element(
      members_, {}, [](const auto& entry) { return Departure(entry.second); }));
}

}  // namespace retake
