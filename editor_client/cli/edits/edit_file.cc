#include "editor_client/cli/edits/edit_file.h"

#include <map>
#include <set>
#include <span>
#include <utility>

#include "absl/strings/ascii.h"
#include "common/files.h"
#include "common/hash.h"
#include "common/json/names.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/edits/edit_reader.h"
#include "editor_client/cli/edits/json_keys.h"
#include "editor_client/cli/edits/json_source.h"

namespace retake::cli {
namespace {

// Returns the list of edits.
absl::StatusOr<const nlohmann::json*> ReadHeading(
    const nlohmann::json& root, v1::Transaction& transaction) {
  if (root.is_array()) return &root;
  ASSIGN_OR_RETURN(const JsonKeys keys, JsonKeys::Of(root));
  if (keys.Has("retake_scenario"))
    return BadInput(
        "this is a scenario, not a list of edits; `retake open` reads it");
  RETURN_IF_ERROR(
      keys.Only({"edits", "label", "scope", "base_revision", "request_id"}));
  if (keys.Has("label")) {
    ASSIGN_OR_RETURN(*transaction.mutable_label(), keys.Text("label"));
  }
  if (keys.Has("request_id")) {
    ASSIGN_OR_RETURN(*transaction.mutable_caller()->mutable_request_id(),
                     keys.Text("request_id"));
  }
  if (keys.Has("base_revision")) {
    ASSIGN_OR_RETURN(const uint32_t base, keys.Count("base_revision"));
    transaction.set_base_revision(base);
  }
  if (keys.Has("scope")) {
    ASSIGN_OR_RETURN(const std::string name, keys.Text("scope"));
    ASSIGN_OR_RETURN(const int scope,
                     FindEnumNumber(*v1::Scope_descriptor(), name));
    transaction.set_scope(static_cast<v1::Scope>(scope));
  }
  ASSIGN_OR_RETURN(const auto* edits, keys.Value("edits"));
  if (!edits->is_array()) return BadInput("'edits' needs a list in [ ]");
  return edits;
}

// What references stand for, at one point of a file.
class KnownObjects {
 public:
  KnownObjects(client::Client server, uint64_t base_revision)
      : server_(std::move(server)), base_revision_(base_revision) {}

  // Asks for many at once, since each question costs the server a pass over
  // the map. What it refuses is left for Find, whose caller knows the place.
  absl::Status Learn(std::span<const std::string> references) {
    const auto ids = server_.Resolve(references, base_revision_);
    if (absl::IsUnavailable(ids.status())) return ids.status();
    if (ids.ok() && ids->size() == references.size()) {
      for (size_t i = 0; i < ids->size(); ++i) ids_[references[i]] = (*ids)[i];
      return absl::OkStatus();
    }
    if (references.size() == 1) return absl::OkStatus();
    const auto half = references.first(references.size() / 2);
    RETURN_IF_ERROR(Learn(half));
    // Nothing after the first mistake is needed.
    if (!ids_.contains(half.back())) return absl::OkStatus();
    return Learn(references.subspan(half.size()));
  }

  absl::StatusOr<EntityId> Find(const std::string& reference) {
    if (const auto uuid = ParseUuid(reference)) return EntityIdOf(*uuid);

    if (!ids_.contains(reference)) {
      ASSIGN_OR_RETURN(const auto ids,
                       server_.Resolve({&reference, 1}, base_revision_));
      if (ids.empty()) return Internal("the server gave no id");
      ids_[reference] = ids.front();
    }
    return ids_[reference];
  }

  // The server does not know the object yet, so its id has to be fixed here.
  void Introduce(v1::WorldEdit::Add& add) {
    if (add.uuid().empty()) add.set_uuid(RandomUuid());
    ids_[add.entity().name()] = EntityIdOf(add.uuid());
    removed_.erase(EntityIdOf(add.uuid()));
  }
  void Remove(EntityId id) { removed_.insert(id); }
  bool IsRemoved(EntityId id) const { return removed_.contains(id); }

 private:
  client::Client server_;
  uint64_t base_revision_;
  std::map<std::string, EntityId> ids_;
  std::set<EntityId> removed_;
};

absl::Status FillIn(const std::string& subject, const std::string& parent,
                    KnownObjects& objects, v1::WorldEdit& edit) {
  if (edit.has_add()) objects.Introduce(*edit.mutable_add());
  if (!parent.empty()) {
    ASSIGN_OR_RETURN(const EntityId id, objects.Find(parent));
    edit.mutable_update()->set_parent(id);
  }
  if (subject.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const EntityId id, objects.Find(subject));
  if (objects.IsRemoved(id))
    return NotFound("an earlier edit removes {}", Quoted(subject));
  if (edit.has_remove()) {
    objects.Remove(id);
    edit.mutable_remove()->set_id(id);
  } else {
    edit.mutable_update()->set_id(id);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<EditFile> EditFile::Read(const std::string& path) {
  EditFile file;
  file.name_ = path == "-" ? "standard input" : Printable(path);
  ASSIGN_OR_RETURN(const std::string bytes,
                   ReadFile(path == "-" ? "/dev/stdin" : path));
  RETURN_IF_ERROR(At(file.name_, file.Parse(bytes)));
  // Names stand for other ids when the file is applied again.
  file.transaction_.set_fingerprint(HashBytes(bytes));
  return file;
}

absl::Status EditFile::Parse(const std::string& bytes) {
  ASSIGN_OR_RETURN(const std::string text, DecodeText(bytes));
  if (absl::StripAsciiWhitespace(text).empty()) return BadInput("it is empty");
  ASSIGN_OR_RETURN(const JsonSource source, ParseJsonSource(text));
  ASSIGN_OR_RETURN(const auto* edits, ReadHeading(source.root, transaction_));
  if (edits->empty()) return BadInput("it holds no edits");
  for (size_t i = 0; i < edits->size(); ++i) {
    origins_.push_back({source.lines[i], "", ""});
    absl::StatusOr<WrittenEdit> written = ReadEdit((*edits)[i]);
    RETURN_IF_ERROR(At(PlaceOf(i), written.status()));
    *transaction_.add_edits() = std::move(written->edit);
    origins_.back().subject = std::move(written->subject);
    origins_.back().parent = std::move(written->parent);
  }
  return absl::OkStatus();
}

absl::Status EditFile::Resolve(const client::Client& server) {
  std::set<std::string> met = {""};
  std::vector<std::string> unknown;
  for (int i = 0; i < transaction_.edits_size(); ++i) {
    met.insert(transaction_.edits(i).world().add().entity().name());
    for (const std::string& name : {origins_[i].parent, origins_[i].subject}) {
      if (!ParseUuid(name) && met.insert(name).second) unknown.push_back(name);
    }
  }
  KnownObjects objects(server, transaction_.base_revision());
  if (!unknown.empty()) RETURN_IF_ERROR(objects.Learn(unknown));
  for (int i = 0; i < transaction_.edits_size(); ++i) {
    v1::Edit& edit = *transaction_.mutable_edits(i);
    if (!edit.has_world()) continue;
    absl::Status filled = FillIn(origins_[i].subject, origins_[i].parent,
                                 objects, *edit.mutable_world());
    if (absl::IsUnavailable(filled)) return filled;
    RETURN_IF_ERROR(At(name_, At(PlaceOf(i), filled)));
  }
  return absl::OkStatus();
}

absl::Status EditFile::Locate(const absl::Status& refusal,
                              size_t earlier) const {
  const std::string message = MessageOf(refusal);
  for (size_t i = 0; i < origins_.size(); ++i) {
    if (message.starts_with(fmt::format("edit {}: ", earlier + i + 1)))
      return At(name_, At(fmt::format("line {}", origins_[i].line), refusal));
  }
  // The server numbers no edit if there is only one, or all are at fault.
  const bool faulty =
      absl::IsInvalidArgument(refusal) || absl::IsOutOfRange(refusal);
  if (!faulty) return refusal;
  return At(name_, origins_.size() == 1 ? At(PlaceOf(0), refusal) : refusal);
}

std::string EditFile::PlaceOf(size_t edit) const {
  return fmt::format("line {}: edit {}", origins_[edit].line, edit + 1);
}

}  // namespace retake::cli
