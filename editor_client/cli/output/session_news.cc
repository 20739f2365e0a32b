#include "editor_client/cli/output/session_news.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "absl/time/clock.h"
#include "common/json/writer.h"
#include "common/status.h"
#include "common/text.h"
#include "common/units.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/member_view.h"
#include "editor_client/cli/output/status_view.h"
#include "editor_client/cli/output/terminal.h"

namespace retake::cli {
namespace {

// While the clock runs, no more ticks than this are worth a line.
constexpr std::chrono::seconds kBetweenTicks(1);

// `text` is printable, and `facts` is a JSON object.
Output NewsLine(std::string_view event, const std::string& text,
                const std::string& facts = "{}") {
  return {
      fmt::format("{}  {}\n", TimeOfDay(absl::ToUnixMillis(absl::Now())), text),
      JsonObject().Text("event", event).Merge(facts).Finish()};
}

std::string PlayheadFacts(const v1::SessionStatus& status) {
  return JsonObject()
      .Text("mode", EnumName(status.mode()))
      .Text("take", status.take())
      .Number("tick", status.tick())
      .Number("end_tick", status.end_tick())
      .Text("tick_status", EnumName(status.tick_status()))
      .Number("epoch", status.epoch())
      .Finish();
}

const v1::Member* SameClient(const v1::Member& member,
                             const v1::SessionStatus& status) {
  for (const v1::Member& other : status.members()) {
    if (other.user() == member.user() && other.client() == member.client())
      return &other;
  }
  return nullptr;
}

Output MemberNews(std::string_view event, const v1::Member& member,
                  const std::string& what) {
  return NewsLine(
      event,
      Inked(Ink::kBold, Printable(member.user())) + " " + Printable(what),
      JsonOf(member));
}

void TellOfMember(const v1::Member& before, const v1::Member& now,
                  uint32_t tick_ms, std::vector<Output>& news) {
  if (now.interaction() != before.interaction() ||
      now.doing() != before.doing()) {
    news.push_back(MemberNews(
        "doing", now,
        now.interaction().empty()
            ? "is no longer editing"
            : "is editing" + (now.doing().empty() ? "" : ": " + now.doing())));
  }
  if (now.detached() != before.detached() ||
      (now.detached() && now.tick() != before.tick())) {
    news.push_back(MemberNews("playhead", now,
                              now.detached()
                                  ? fmt::format("looks at {} privately",
                                                ClockTime(now.tick(), tick_ms))
                                  : "is back at the shared playhead"));
  }
  if (!std::ranges::equal(now.selection(), before.selection())) {
    news.push_back(MemberNews(
        "selection", now,
        now.selection().empty() ? "has nothing selected"
                                : "selected " + Counted(now.selection_size(),
                                                        "object", "objects")));
  }
}

void TellOfMembers(const v1::SessionStatus& before,
                   const v1::SessionStatus& now, std::vector<Output>& news) {
  for (const v1::Member& member : before.members()) {
    if (SameClient(member, now) == nullptr)
      news.push_back(MemberNews("left", member, "left"));
  }
  for (const v1::Member& member : now.members()) {
    const v1::Member* known = SameClient(member, before);
    if (known == nullptr)
      news.push_back(
          MemberNews("joined", member, "joined as " + EnumName(member.role())));
    TellOfMember(known != nullptr ? *known : v1::Member::default_instance(),
                 member, now.tick_ms(), news);
  }
}

Output Introduction(const v1::SessionStatus& status) {
  std::set<std::string> users;
  for (const v1::Member& member : status.members())
    users.insert(Printable(member.user()));
  return NewsLine("status",
                  fmt::format("{}. {}. Here: {}", Headline(status),
                              ModeLine(status), fmt::join(users, ", ")),
                  JsonOf(status));
}

}  // namespace

std::vector<Output> SessionNews::Next(const v1::SessionStatus& now) {
  const std::optional<v1::SessionStatus> before = std::exchange(last_, now);
  if (!before.has_value()) return {Introduction(now)};
  std::vector<Output> news;
  if (std::exchange(lost_, false))
    news.push_back(
        NewsLine("reconnected", Inked(Ink::kGreen, "Connected again")));
  TellOfMode(*before, now, news);
  if (now.has_failure() && JsonOf(now.failure()) != JsonOf(before->failure()))
    news.push_back(
        NewsLine("failure", FailureLine(now.failure()), JsonOf(now.failure())));
  if (!now.notice().empty() && now.notice() != before->notice()) {
    news.push_back(NewsLine(
        "notice", Inked(Ink::kAmber, "Notice: ") + Printable(now.notice()),
        JsonObject().Text("text", now.notice()).Finish()));
  }
  TellOfMembers(*before, now, news);
  return news;
}

void SessionNews::TellOfMode(const v1::SessionStatus& before,
                             const v1::SessionStatus& now,
                             std::vector<Output>& news) {
  const v1::Transition& way = now.transition();
  if (now.has_transition() && way.step() != before.transition().step()) {
    news.push_back(NewsLine(
        "transition",
        fmt::format("Entering {}: {} ({} of {})", EnumName(way.to()),
                    Printable(way.doing()), way.done() + 1, way.total()),
        JsonOf(way)));
  }
  const auto time = std::chrono::steady_clock::now();
  const bool running =
      now.mode() == v1::MODE_PLAY || now.mode() == v1::MODE_PLAYBACK;
  if (now.mode() != before.mode() || now.take() != before.take() ||
      now.epoch() != before.epoch()) {
    news.push_back(NewsLine("mode", ModeLine(now), PlayheadFacts(now)));
    told_of_tick_ = time;
  } else if (now.tick() != before.tick() &&
             (!running || time - told_of_tick_ >= kBetweenTicks)) {
    news.push_back(
        NewsLine("tick", "At " + PlayheadText(now), PlayheadFacts(now)));
    told_of_tick_ = time;
  }
}

Output SessionNews::Lost(const absl::Status& outage) {
  lost_ = true;
  return NewsLine("disconnected",
                  Inked(Ink::kRed, "Waiting for the server: ") +
                      Printable(MessageOf(outage)),
                  JsonObject().Text("text", MessageOf(outage)).Finish());
}

Output SessionNews::Changed(const v1::ChangeLog::Entry& change) {
  return NewsLine("change",
                  fmt::format("{}: {} (revision {})",
                              Inked(Ink::kBold, Printable(change.author())),
                              Printable(change.text()), change.revision()),
                  JsonOf(change));
}

}  // namespace retake::cli
