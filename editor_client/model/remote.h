#ifndef EDITOR_CLIENT_MODEL_REMOTE_H_
#define EDITOR_CLIENT_MODEL_REMOTE_H_

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "common/status.h"
#include "editor_client/client/client.h"
#include "editor_client/model/lane.h"
#include "editor_client/model/signal.h"

namespace retake::model {

// Makes calls to the server on other threads, so that none blocks the window.
// A call must capture copies, and touch nothing of the window's. Its `done`
// runs on the window's thread, unless the editor has connected elsewhere or
// closed. While the server is away, calls wait for it.
class Remote {
 public:
  using Call = std::function<absl::Status(const client::Client&)>;
  using LongCall = std::function<absl::Status(const client::Client&,
                                              const client::OnProgress&)>;
  using Done = std::function<void(const absl::Status&)>;

  struct Job {
    std::string label;
    // In ticks. Both are 0 until it reports.
    uint32_t done = 0;
    uint32_t total = 0;
  };

  // Stands for an edit that the designer has made, but that cannot be worked
  // out until earlier ones show. While there is one, changes other than edits
  // wait, so that no save, undo or change of mode overtakes it.
  class Hold {
   public:
    explicit Hold(Remote& remote);
    Hold(const Hold&) = delete;
    Hold& operator=(const Hold&) = delete;
    ~Hold();

   private:
    Remote& remote_;
  };

  explicit Remote(Post post) : post_(std::move(post)) {}

  // Drops what is under way for the last client. Empty: no server.
  void Attach(std::optional<client::Client> client);

  // Changes go out one at a time, in order. Without `done`, an error goes to
  // `failed`.
  void Send(Call call, Done done = {}) {
    SendNewest("", std::move(call), std::move(done));
  }
  // The same, in place of any of that `key` that has not gone out yet.
  void SendNewest(std::string key, Call call, Done done = {});
  // The same, but it passes any Hold, which may be waiting for its answer.
  void SendEdit(std::string key, Call call, Done done);

  // A question, apart from the changes. It replaces any of that `key` that has
  // not gone out yet. `question` returns a StatusOr, which `answer` gets.
  template <typename Question, typename Answer>
  // NOLINTNEXTLINE(performance-unnecessary-value-param): `key` is moved.
  void Ask(std::string key, Question question, Answer answer) {
    const auto result = std::make_shared<
        std::invoke_result_t<Question, const client::Client&>>();
    Queue(
        &Lanes::questions, std::move(key),
        [result, question](const client::Client& server) {
          *result = question(server);
          return result->status();
        },
        [result, answer](const absl::Status& status) {
          if (!status.ok()) *result = status;
          answer(std::move(*result));
        });
  }

  // Long work, one at a time, which follows the changes sent so far. The window
  // shows its progress, and can cancel it.
  void Work(std::string label, LongCall call, Done done = {});
  void CancelWork();
  const std::optional<Job>& job() const { return job_; }

  // Whether a change has yet to be answered.
  bool changes_pending() const;

  Signal<absl::Status> failed;
  Signal<> job_changed;

 private:
  struct Lanes {
    explicit Lanes(client::Client its_client) : client(std::move(its_client)) {}
    ~Lanes() { client.Close(); }

    client::Client client;
    Lane work;
    Lane questions;
    Lane changes;
  };

  struct Change {
    std::string key;
    Call call;
    Done done;
  };

  void Queue(Lane Lanes::*lane, std::string key, Call call, Done done);
  // Posts work that is dropped if another client has been attached by then.
  Post WhileAttached() const;
  void SetJob(std::optional<Job> job);

  Post post_;
  std::shared_ptr<Lanes> lanes_;
  int holds_ = 0;
  std::vector<Change> held_back_;
  std::optional<Job> job_;
  std::stop_source stop_job_;
};

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_REMOTE_H_
