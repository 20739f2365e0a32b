#include <optional>
#include <string>
#include <vector>

#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/member_view.h"
#include "editor_client/cli/output/session_news.h"
#include "editor_client/cli/stop_signals.h"
#include "editor_client/client/full_queue.h"

namespace retake::cli {
namespace {

constexpr uint32_t kUsualLogLength = 50;

Result ShowWho(const Arguments& /*arguments*/, Context& context) {
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::SessionStatus status, server.GetStatus());
  return ShowMembers(status);
}

Result ShowLog(const Arguments& arguments, Context& context) {
  v1::ChangesRequest request;
  if (arguments.Has("--after")) {
    ASSIGN_OR_RETURN(const uint32_t after, arguments.Count("--after"));
    request.set_after(after);
  } else {
    request.set_limit(kUsualLogLength);
  }
  if (arguments.Has("--limit")) {
    ASSIGN_OR_RETURN(const uint32_t limit, arguments.Count("--limit"));
    request.set_limit(limit);
  }
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::ChangeLog log, server.ListChanges(request));
  return ShowChanges(log);
}

Result Select(const Arguments& arguments, Context& context) {
  if (arguments.Has("ID") == arguments.Has("--none"))
    return BadInput(
        "give either the objects to select, between commas, or --none");
  std::vector<std::string> references;
  if (arguments.Has("ID")) {
    ASSIGN_OR_RETURN(references, arguments.List("ID"));
  }
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const auto ids, server.Resolve(references));
  ASSIGN_OR_RETURN(const v1::SessionStatus status, server.Select(ids));
  std::vector<std::string> selected;
  for (const EntityId id : OwnMember(status).selection())
    selected.push_back(JsonString(Hex(id)));
  return Output{fmt::format("Selected {}.\n",
                            Counted(selected.size(), "object", "objects")),
                JsonObject().Json("selection", JsonArray(selected)).Finish()};
}

// Adds the changes after `told` up to `newest`. Those that an outage keeps from
// it follow the first frame after that.
absl::Status FetchChanges(const client::Client& server, uint64_t newest,
                          uint64_t& told, std::vector<Output>& lines) {
  if (newest <= told) {
    told = newest;
    return absl::OkStatus();
  }
  v1::ChangesRequest request;
  request.set_after(told);
  request.set_limit(newest - told);
  const auto log = client::RetryWhileQueueIsFull(
      [&] { return server.WithPatience({}).ListChanges(request); });
  if (!log.ok())
    return absl::IsUnavailable(log.status()) ? absl::OkStatus() : log.status();
  for (const v1::ChangeLog::Entry& change : log->entries()) {
    if (change.number() > newest) break;
    lines.push_back(SessionNews::Changed(change));
  }
  told = newest;
  return absl::OkStatus();
}

// Returns only with an error.
absl::Status FollowSession(const client::Client& server,
                           const Context& context) {
  client::SnapshotMirror mirror = server.Watch(/*with_scenes=*/false);
  SessionNews news;
  std::optional<uint64_t> told;
  while (true) {
    RETURN_IF_ERROR(mirror.Advance());
    if (!mirror.connected()) {
      RETURN_IF_ERROR(context.Show(news.Lost(mirror.outage())));
      continue;
    }
    std::vector<Output> lines = news.Next(mirror.status());
    if (!told.has_value()) told = mirror.status().last_change();
    RETURN_IF_ERROR(
        FetchChanges(server, mirror.status().last_change(), *told, lines));
    for (const Output& line : lines) RETURN_IF_ERROR(context.Show(line));
  }
}

Result WatchSession(const Arguments& /*arguments*/, Context& context) {
  // As a member of its own, it leaves the user's other commands alone.
  client::ClientOptions options = context.options();
  options.client = RandomUuid();
  options.role = v1::ROLE_VIEWER;
  ASSIGN_OR_RETURN(const auto server, client::Client::Connect(options));
  const StopSignals signals;
  const absl::Status end =
      FollowSession(server.Until(signals.token()), context);
  if (signals.token().stop_requested()) return Output{};
  return end;
}

}  // namespace

Topic SharingCommands() {
  return {
      "Working together",
      {
          {"who",
           "List who is in the session, and what they are doing",
           {},
           ShowWho},
          {"watch", "Follow the session live, until Ctrl-C", {}, WatchSession},
          {"log",
           "List who changed what",
           {Optional(
                Option("--limit", "N",
                       fmt::format("Show at most this many ({}); 0 for all",
                                   kUsualLogLength))),
            Optional(Option("--after", "N",
                            "Show all after the change of this number"))},
           ShowLog},
          {"select",
           "Show the others which objects you mean",
           {Optional(Positional("ID", "Ids or names, between commas")),
            Flag("--none", "Select nothing")},
           Select},
      }};
}

}  // namespace retake::cli
