#include "editor_client/model/tools/skip_reporter.h"

namespace retake::tools {
namespace {

constexpr Tick kTicksWatched = 50;
constexpr Tick kTicksBetweenQuestions = 3;

}  // namespace

SkipReporter::SkipReporter(Editor& editor) : editor_(editor) {
  editor.session.changed.Subscribe(
      subscriptions_, [this](const model::Moment& /*before*/) { OnFrame(); });
}

void SkipReporter::Watch(const Objects& takers) {
  const v1::SessionStatus& status = editor_.session.status();
  if (status.mode() != v1::MODE_PLAY) return;
  if (watched_.empty()) from_ = status.tick() + 1;
  until_ = status.tick() + kTicksWatched;
  // The skip of an order to no one names no entity.
  if (takers.empty()) watched_.insert(0);
  for (const Object& taker : takers) watched_.insert(taker.id);
}

void SkipReporter::OnFrame() {
  const v1::SessionStatus& status = editor_.session.status();
  if (status.mode() != v1::MODE_PLAY) watched_.clear();
  if (watched_.empty() || status.tick() + 1 < from_ + kTicksBetweenQuestions) {
    return;
  }
  v1::EventsRequest request;
  request.mutable_ticks()->set_from(from_);
  request.mutable_ticks()->set_to(status.tick());
  request.add_types(v1::Event::TYPE_ORDER_SKIPPED);
  editor_.remote.Ask(
      "",
      [request](const client::Client& server) {
        return server.ListEvents(request);
      },
      [&editor = editor_,
       watched = watched_](const absl::StatusOr<v1::EventList>& skips) {
        if (!skips.ok()) return;
        for (const v1::Event& skip : skips->events()) {
          if (!watched.contains(skip.entity())) continue;
          return editor.remarked.Emit("An order was skipped: " + skip.text());
        }
      });
  from_ = status.tick() + 1;
  if (from_ > until_) watched_.clear();
}

}  // namespace retake::tools
