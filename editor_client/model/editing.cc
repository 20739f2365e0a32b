#include "editor_client/model/editing.h"

#include <mutex>
#include <optional>
#include <utility>

#include "common/wire.h"
#include "editor_client/client/interaction.h"

namespace retake::model {
namespace {

using EditResult = absl::StatusOr<v1::TransactionResult>;

void SendEdit(Editor& editor,
              std::function<EditResult(const client::Client&)> edit,
              OnEdited done) {
  const auto result = std::make_shared<EditResult>();
  editor.remote.SendEdit(
      "",
      [result, edit = std::move(edit)](const client::Client& server) {
        *result = edit(server);
        return result->status();
      },
      [&editor, result, done = std::move(done)](const absl::Status& status) {
        if (!status.ok()) {
          return done ? done(status) : editor.remote.failed.Emit(status);
        }
        for (const std::string& warning : (*result)->warnings()) {
          editor.remarked.Emit(warning);
        }
        if (done) done(*result);
      });
}

v1::Transaction TransactionOf(const client::InteractionOptions& terms,
                              uint64_t epoch, Edits edits) {
  v1::Transaction transaction;
  transaction.set_label(terms.label);
  transaction.set_scope(terms.scope);
  transaction.set_base_revision(terms.base_revision);
  transaction.mutable_caller()->set_epoch(epoch);
  for (v1::Edit& edit : edits) *transaction.add_edits() = std::move(edit);
  return transaction;
}

}  // namespace

v1::Edit SetEdit(std::string path, std::string json) {
  v1::Edit edit;
  edit.mutable_set()->set_path(std::move(path));
  edit.mutable_set()->set_json(std::move(json));
  return edit;
}

v1::Scope ScopeInForce(const Editor& editor) {
  return editor.session.status().mode() == v1::MODE_EDIT ? editor.scope.get()
                                                         : v1::SCOPE_SCENARIO;
}

void Transact(Editor& editor, std::string label, Edits edits, v1::Scope scope,
              OnEdited done) {
  const v1::SessionStatus& seen = editor.session.status();
  v1::Transaction transaction =
      TransactionOf({std::move(label), scope, seen.revision()}, seen.epoch(),
                    std::move(edits));
  SendEdit(
      editor,
      [transaction = std::move(transaction)](const client::Client& server) {
        return server.Transact(transaction);
      },
      std::move(done));
}

struct LiveEdit::Shared {
  // Brings the server's interaction up to date. Only on the thread of changes.
  absl::Status Flush(const client::Client& server) {
    if (!interaction) {
      ASSIGN_OR_RETURN(interaction, client::Interaction::Begin(
                                        server.InEpoch(epoch), options));
    }
    std::unique_lock lock(mutex);
    if (TooLargeToShow()) return absl::OkStatus();
    const bool replace = std::exchange(replaced, false);
    if (replace) sent = 0;
    const Edits news(edits.begin() + sent, edits.end());
    lock.unlock();
    if (!replace && news.empty()) return absl::OkStatus();
    absl::Status status =
        (replace ? interaction->Replace(news) : interaction->Append(news))
            .status();
    lock.lock();
    if (status.ok()) sent += news.size();
    replaced = replaced || (replace && !status.ok());
    return status;
  }

  bool TooLargeToShow() const { return edits.size() > kMaxInteractionEdits; }

  client::InteractionOptions options;
  uint64_t epoch = 0;
  std::optional<client::Interaction> interaction;
  size_t sent = 0;
  std::mutex mutex;
  Edits edits;            // mutex
  bool replaced = false;  // mutex
};

LiveEdit::LiveEdit(Editor& editor, std::string label, v1::Scope scope)
    : editor_(editor), shared_(std::make_shared<Shared>()) {
  shared_->options = {std::move(label), scope,
                      editor.session.status().revision()};
  shared_->epoch = editor.session.status().epoch();
}

LiveEdit::~LiveEdit() {
  if (shared_ == nullptr) return;
  editor_.remote.SendEdit(
      "",
      [shared = std::move(shared_)](const client::Client& /*server*/) {
        shared->interaction.reset();
        return absl::OkStatus();
      },
      [](const absl::Status& /*status*/) {});
}

void LiveEdit::Replace(Edits edits) {
  if (shared_ == nullptr) return;
  const std::lock_guard lock(shared_->mutex);
  shared_->edits = std::move(edits);
  shared_->replaced = true;
  Update();
}

void LiveEdit::Append(const Edits& edits) {
  if (shared_ == nullptr) return;
  const std::lock_guard lock(shared_->mutex);
  shared_->edits.insert(shared_->edits.end(), edits.begin(), edits.end());
  Update();
}

void LiveEdit::Commit(OnEdited done) {
  if (shared_ == nullptr) return;
  SendEdit(
      editor_,
      [shared = std::exchange(shared_, nullptr)](
          const client::Client& server) -> EditResult {
        const absl::Status flushed = shared->Flush(server);
        std::optional<client::Interaction> ending =
            std::exchange(shared->interaction, std::nullopt);
        RETURN_IF_ERROR(flushed);
        if (!shared->TooLargeToShow()) return ending.value().Commit();
        ending.reset();
        return server.Transact(TransactionOf(shared->options, shared->epoch,
                                             std::move(shared->edits)));
      },
      std::move(done));
}

void LiveEdit::Update() {
  editor_.remote.SendEdit(
      fmt::format("live edit {}", fmt::ptr(shared_.get())),
      [shared = shared_](const client::Client& server) {
        return shared->Flush(server);
      },
      [](const absl::Status& /*status*/) {});
}

}  // namespace retake::model
