#ifndef EDITOR_CLIENT_MODEL_TIMELINE_REFRESHER_H_
#define EDITOR_CLIENT_MODEL_TIMELINE_REFRESHER_H_

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "editor_client/model/editor.h"

// Keeping copies of what frames do not carry.
namespace retake::model {

// Differs whenever the thing to be fetched can have changed. It is taken for
// every frame.
using Stamp = std::function<size_t(const v1::SessionStatus&)>;

// For what only a logged change can change.
size_t ChangeStamp(const v1::SessionStatus& status);
// For what also depends on the states that the take shows.
size_t StatesStamp(const v1::SessionStatus& status);

// Starts a fetch when a stamp changes: one at a time, and sparingly during play
// and long work.
class Refresher {
 public:
  // Whoever `fetch` sets going calls Finished.
  Refresher(Editor& editor, Stamp stamp, std::function<void()> fetch);

  // Nothing is fetched for a panel that is out of sight.
  void SetWanted(bool wanted);
  void Finished();

 private:
  void Consider();

  Editor& editor_;
  Stamp stamp_;
  std::function<void()> fetch_;
  bool wanted_ = true;
  bool fetching_ = false;
  std::optional<size_t> fetched_;
  std::chrono::steady_clock::time_point began_;
  Subscriptions subscriptions_;
};

// The newest answer to a question, once it is wanted.
template <typename T>
class Fetched {
 public:
  using Question = std::function<absl::StatusOr<T>(const client::Client&)>;

  Fetched(Editor& editor, Stamp stamp, Question question)
      : refresher_(editor, std::move(stamp),
                   [this, &editor, question = std::move(question)] {
                     editor.remote.Ask("", question,
                                       [this](absl::StatusOr<T> answer) {
                                         Keep(std::move(answer));
                                       });
                   }) {
    SetWanted(false);
  }

  void SetWanted(bool wanted) { refresher_.SetWanted(wanted); }
  // Empty after an error.
  const T& get() const { return value_; }
  const absl::Status& trouble() const { return trouble_; }

  Signal<> changed;

 private:
  void Keep(absl::StatusOr<T> answer) {
    trouble_ = answer.status();
    value_ = std::move(answer).value_or(T());
    changed.Emit();
    refresher_.Finished();
  }

  T value_;
  absl::Status trouble_;
  Refresher refresher_;
};

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_TIMELINE_REFRESHER_H_
