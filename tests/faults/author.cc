#include "tests/faults/author.h"

#include <algorithm>
#include <utility>

#include "common/blank_scenario.h"
#include "common/scenario_file.h"
#include "common/status.h"
#include "tests/faults/inner_server.h"
#include "tests/support/status_matchers.h"

namespace retake {
namespace {

// One scout, who takes all the orders.
v1::OpenRequest SmallMap() {
  v1::Scenario scenario = Must(BlankScenario(16, 1));
  v1::Entity& scout = (*scenario.mutable_entities())[UuidFromName("scout")];
  scout.set_template_("spearman");
  scout.set_player(1);
  scout.set_x(30);
  scout.set_z(30);
  v1::OpenRequest request;
  request.set_file_name("small.json");
  request.set_content(SerializeScenario(scenario));
  return request;
}

template <typename Reply>
client::Client::StatusResult StatusIn(const absl::StatusOr<Reply>& reply) {
  RETURN_IF_ERROR(reply.status());
  return reply->status();
}

}  // namespace

Author::Author(std::filesystem::path folder, std::string session, int number,
               Ledger& ledger, Judge judge)
    : folder_(std::move(folder)),
      session_(std::move(session)),
      number_(number),
      user_(fmt::format("user{}", number)),
      ledger_(ledger),
      judge_(std::move(judge)),
      client_(ClientOf(folder_, session_, user_)),
      dice_(number) {}

const std::vector<Author::Work>& Author::Repertoire() {
  static const std::vector<Work> kAll = {
      &Author::Order,        &Author::Run,          &Author::Intervene,
      &Author::Mark,         &Author::EditScenario, &Author::Accept,
      &Author::KeepGuest,    &Author::EditAndUndo,  &Author::Resimulate,
      &Author::SeekBack,     &Author::Fork,         &Author::OrderInPlay,
      &Author::EditScenario, &Author::CheckImpact,  &Author::KeepGuest,
      &Author::Stop};
  return kAll;
}

void Author::Reconnect() { client_ = ClientOf(folder_, session_, user_); }

absl::Status Author::Begin() {
  absl::Status there = client_.GetStatus().status();
  if (!absl::IsNotFound(there)) return there;
  return Enter({.facts = {SessionFact(session_)}}, client_.Open(SmallMap()));
}

absl::Status Author::EditScenario() {
  RETURN_IF_ERROR(Mode(v1::MODE_EDIT));
  return Transact(Additions(v1::SCOPE_SCENARIO));
}

absl::Status Author::Intervene() {
  RETURN_IF_ERROR(Mode(v1::MODE_EDIT));
  return Transact(Additions(v1::SCOPE_NOW));
}

absl::Status Author::EditAndUndo() {
  RETURN_IF_ERROR(Mode(v1::MODE_EDIT));
  const Deed edit = Additions(v1::SCOPE_SCENARIO);
  RETURN_IF_ERROR(Transact(edit));
  return Enter({.facts = edit.facts, .makes = false}, client_.Undo());
}

absl::Status Author::Order() {
  RETURN_IF_ERROR(Mode(v1::MODE_PAUSED));
  return GiveOrder();
}

absl::Status Author::OrderInPlay() {
  RETURN_IF_ERROR(Mode(v1::MODE_PLAY));
  return GiveOrder();
}

absl::Status Author::Run() {
  RETURN_IF_ERROR(Mode(v1::MODE_PAUSED));
  return Enter({}, client_.Run(20 + dice_.Below(100)));
}

// The playhead is not work, so the reply promises nothing.
absl::Status Author::SeekBack() {
  const client::Client::StatusResult paused = client_.SetMode(v1::MODE_PAUSED);
  RETURN_IF_ERROR(Enter({}, paused));
  return Enter({}, client_.Seek(dice_.Below(paused->end_tick() + 1)).status());
}

absl::Status Author::Fork() {
  v1::ForkRequest request;
  request.set_name(NewName());
  return Enter({.facts = {Fact(session_, "take", request.name())}},
               client_.ForkTake(request));
}

absl::Status Author::Accept() { return Enter({}, client_.Accept()); }

absl::Status Author::Resimulate() { return Enter({}, client_.Resimulate({})); }

absl::Status Author::CheckImpact() {
  return Enter({}, StatusIn(client_.GetImpact(/*all_takes=*/false)));
}

absl::Status Author::Mark() {
  v1::MarkerRequest request;
  request.set_name(NewName());
  return Enter({.facts = {Fact(session_, "marker", request.name())}},
               client_.SetMarker(request));
}

absl::Status Author::Stop() {
  ASSIGN_OR_RETURN(const v1::SessionStatus status, client_.GetStatus());
  return status.mode() == v1::MODE_RECOVERY
             ? Enter({}, client_.Recover(/*reload=*/false))
             : Mode(v1::MODE_DESIGN);
}

absl::Status Author::KeepGuest() {
  ASSIGN_OR_RETURN(const v1::SessionList list, client_.ListSessions());
  if (std::ranges::count(list.sessions(), guest_,
                         &v1::SessionList::Summary::name) > 0) {
    return Enter({.facts = {SessionFact(guest_)}, .makes = false},
                 client_.DeleteSession(guest_, /*force=*/true).status());
  }
  guest_ = NewName();
  return Enter(
      {.facts = {SessionFact(guest_)}},
      number_ % 2 == 0
          ? client_.CopySession(session_, guest_).status()
          : ClientOf(folder_, guest_, user_).Open(SmallMap()).status());
}

absl::Status Author::Enter(Deed deed, const absl::Status& status) {
  ledger_.Enter(std::move(deed), status.ok() ? Answer::kDone : judge_(status));
  return status;
}

absl::Status Author::Enter(Deed deed,
                           const client::Client::StatusResult& reply) {
  if (reply.ok()) ledger_.EnterStatus(session_, *reply);
  return Enter(std::move(deed), reply.status());
}

absl::Status Author::Mode(v1::Mode mode) {
  return Enter({}, client_.SetMode(mode));
}

Deed Author::Additions(v1::Scope scope) {
  v1::Transaction request;
  request.mutable_caller()->set_session(session_);
  request.mutable_caller()->set_user(user_);
  request.mutable_caller()->set_request_id(NewName());
  request.set_label(NewName());
  request.set_scope(scope);
  std::vector<std::string> facts = {Fact(session_, "step", request.label())};
  for (size_t left = 1 + dice_.Below(3); left > 0; --left) {
    v1::Entity& unit =
        *request.add_edits()->mutable_world()->mutable_add()->mutable_entity();
    unit.set_name(NewName());
    unit.set_template_("spearman");
    unit.set_player(1);
    unit.set_x(dice_.Between(4, 60));
    unit.set_z(dice_.Between(4, 60));
    facts.push_back(Fact(session_,
                         scope == v1::SCOPE_NOW ? "intervention" : "entity",
                         unit.name()));
  }
  return {.kind = Deed::kTransaction, .facts = facts, .request = request};
}

absl::Status Author::Transact(const Deed& deed) {
  return Enter(
      deed,
      StatusIn(client_.Transact(deed.request.value_or(v1::Transaction()))));
}

// No two orders have the same goal.
absl::Status Author::GiveOrder() {
  v1::Input input;
  v1::Order& order = *input.mutable_order();
  order.set_player(1);
  order.add_entities(EntityIdOf(UuidFromName("scout")));
  order.mutable_move()->set_x(8 + 12 * number_);
  order.mutable_move()->set_z(8 + ++orders_ / 16.0);
  return Enter({.kind = Deed::kOrder, .facts = {InputFact(session_, input)}},
               client_.GiveOrder(order));
}

}  // namespace retake
