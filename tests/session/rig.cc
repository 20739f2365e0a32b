#include "tests/session/rig.h"

#include "common/blank_scenario.h"
#include "common/json/writer.h"
#include "common/scenario_file.h"
#include "common/status.h"

namespace retake {

v1::Scenario Skirmish() {
  v1::Scenario scenario = Must(BlankScenario(32, 2));
  scenario.set_uuid(UuidFromName("skirmish"));
  for (int i = 0; i < 8; ++i) {
    const std::string name = fmt::format("{}{}", i < 4 ? 'a' : 'b', i % 4);
    v1::Entity& unit = (*scenario.mutable_entities())[UuidFromName(name)];
    unit.set_name(name);
    unit.set_template_(i % 2 == 0 ? "spearman" : "archer");
    unit.set_player(i < 4 ? 1 : 2);
    unit.set_x(i < 4 ? 12 : 116);
    unit.set_z(58 + i % 4 * 4);
  }
  return scenario;
}

EntityId IdOfNamed(std::string_view name) {
  return EntityIdOf(UuidFromName(name));
}

std::string Hill(int x) {
  return R"({"brush": {"tool": "raise", "radius": 6, "amount": 1, "at": {"x": )" +
         std::to_string(x) + "}}}";
}

absl::StatusOr<std::optional<std::string>> FailingStore::Get(
    std::string_view key) {
  RETURN_IF_ERROR(CheckReadable(key));
  ++records_read;
  return real_.Get(key);
}

absl::Status FailingStore::Scan(std::string_view prefix, const Visitor& visit) {
  RETURN_IF_ERROR(CheckReadable(prefix));
  return real_.Scan(prefix, [&](std::string_view key, std::string_view value) {
    ++records_read;
    return visit(key, value);
  });
}

absl::Status FailingStore::Write(const WriteBatch& batch,
                                 Durability durability) {
  if (full) return absl::ResourceExhaustedError("the disk is full");
  ++writes;
  unsynced = durability != Durability::kSynced;
  return real_.Write(batch, durability);
}

absl::Status FailingStore::CheckReadable(std::string_view key) const {
  const char* text = unreadable;
  return text != nullptr && key.find(text) != std::string_view::npos
             ? absl::ResourceExhaustedError("the disk failed")
             : absl::OkStatus();
}

Rig::Rig(const v1::Scenario& scenario) {
  caller.set_session("test");
  caller.set_user("ann");
  Restart();
  Must(OpenFile(SerializeScenario(scenario), false));
}

Session& Rig::session() { return *Must(registry_.value().Find(caller)); }

void Rig::Restart(bool drop_checkpoints) {
  registry_.reset();
  data_.reset();
  if (drop_checkpoints) {
    EXPECT_GT(std::filesystem::remove_all(folder_.path() / "checkpoints"), 0);
  }
  DataDirectory& data =
      data_.emplace(Must(DataDirectory::Open(folder_.path())));
  registry_.emplace(Always(game_), store_.emplace(*data.work),
                    *data.checkpoints, options);
}

api::StatusResult Rig::OpenFile(std::string content, bool force,
                                std::string_view json) {
  auto request = Ask<v1::OpenRequest>(json);
  request.set_content(std::move(content));
  request.set_force(force);
  return registry_.value().Open(request, nullptr);
}

v1::SessionStatus Rig::Status() {
  return Must(api::GetStatus(session(), Ask()));
}

v1::Scene Rig::Scene() {
  return Must(api::GetSnapshot(session(), Ask())).scene();
}

void Rig::Select(const std::vector<EntityId>& ids) {
  auto request = Ask<v1::PresenceRequest>();
  request.mutable_selection()->mutable_ids()->Add(ids.begin(), ids.end());
  Must(api::SetPresence(session(), request));
}

v1::SessionStatus Rig::Mode(v1::Mode mode) {
  auto request = Ask<v1::SetModeRequest>();
  request.set_mode(mode);
  return Must(api::SetMode(session(), request));
}

v1::SessionStatus Rig::Run(Tick ticks) {
  auto request = Ask<v1::RunRequest>();
  request.set_ticks(ticks);
  return Must(api::Run(session(), request, nullptr)).status();
}

v1::SessionStatus Rig::Seek(Tick tick) {
  auto request = Ask<v1::SeekRequest>();
  request.set_tick(tick);
  return Must(api::Seek(session(), request)).status();
}

v1::SessionStatus Rig::Resimulate(std::string_view json) {
  return Must(api::Resimulate(session(), Ask<v1::ResimulateRequest>(json),
                              nullptr))
      .status();
}

v1::SessionStatus Rig::Undo() { return Must(api::Undo(session(), Ask())); }

void Rig::Charge() {
  auto request = Ask<v1::OrderRequest>(
      R"({"order": {"player": 1, "attack_move": {"x": 116, "z": 64}}})");
  for (const char* name : {"a0", "a1", "a2", "a3"}) {
    request.mutable_order()->add_entities(IdOfNamed(name));
  }
  Must(api::GiveOrder(session(), request));
}

absl::Status Rig::Set(std::string_view path, std::string_view json) {
  auto request = Ask<v1::Transaction>();
  v1::Edit::Set& set = *request.add_edits()->mutable_set();
  set.set_path(std::string(path));
  set.set_json(std::string(json));
  return api::Transact(session(), request).status();
}

absl::Status Rig::Edit(std::string_view json, v1::Scope scope) {
  auto request = Ask<v1::Transaction>();
  *request.add_edits()->mutable_world() = Parsed<v1::WorldEdit>(json);
  request.set_scope(scope);
  return api::Transact(session(), request).status();
}

std::string Rig::Get(std::string_view path) {
  auto request = Ask<v1::GetRequest>();
  request.set_path(std::string(path));
  return Must(api::Get(session(), request)).json();
}

std::string Rig::Ranges() {
  std::vector<std::string> ranges;
  const v1::SessionStatus status = Status();
  for (const v1::Range& range : status.ranges()) {
    ranges.push_back(fmt::format("{} {}-{}", EnumName(range.status()),
                                 range.from(), range.to()));
  }
  return fmt::format("{}", fmt::join(ranges, ", "));
}

}  // namespace retake
