#include "editor_client/model/editing.h"

#include <mutex>
#include <optional>
#include <utility>

#include "editor_client/client/interaction.h"

namespace retake::model {
namespace {

using EditResult = absl::StatusOr<v1::TransactionResult>;

void SendEdit(Editor& editor,
              std::function<EditResult(const client::Client&)> edit,
              OnEdited done) {
  const auto result = std::make_shared<EditResult>();
  editor.remote.Send(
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
  v1::Transaction transaction;
  transaction.set_label(std::move(label));
  transaction.set_scope(scope);
  transaction.set_base_revision(editor.session.status().revision());
  transaction.mutable_caller()->set_epoch(editor.session.status().epoch());
  for (v1::Edit& edit : edits) *transaction.add_edits() = std::move(edit);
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
  editor_.remote.Send(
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
        return ending.value().Commit();
      },
      std::move(done));
}

void LiveEdit::Update() {
  editor_.remote.SendNewest(
      fmt::format("live edit {}", fmt::ptr(shared_.get())),
      [shared = shared_](const client::Client& server) {
        return shared->Flush(server);
      },
      [](const absl::Status& /*status*/) {});
}

}  // namespace retake::model
