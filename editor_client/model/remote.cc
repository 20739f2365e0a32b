#include "editor_client/model/remote.h"

namespace retake::model {

Remote::Hold::Hold(Remote& remote) : remote_(remote) { ++remote_.holds_; }

Remote::Hold::~Hold() {
  if (--remote_.holds_ > 0) return;
  for (auto& [key, call, done] : std::exchange(remote_.held_back_, {})) {
    remote_.SendNewest(std::move(key), std::move(call), std::move(done));
  }
}

void Remote::Attach(std::optional<client::Client> client) {
  held_back_.clear();
  lanes_ = client ? std::make_shared<Lanes>(*std::move(client)) : nullptr;
  SetJob(std::nullopt);
}

void Remote::SendNewest(std::string key, Call call, Done done) {
  if (holds_ > 0) {
    held_back_.push_back({std::move(key), std::move(call), std::move(done)});
    return;
  }
  Queue(&Lanes::changes, std::move(key), std::move(call), std::move(done));
}

void Remote::SendEdit(std::string key, Call call, Done done) {
  Queue(&Lanes::changes, std::move(key), std::move(call), std::move(done));
}

void Remote::Work(std::string label, LongCall call, Done done) {
  if (job_ || lanes_ == nullptr) {
    const absl::Status refusal =
        job_ ? Refused("wait until {} is done, or cancel it", job_->label)
             : Unavailable("the editor is not connected to a server");
    return done ? done(refusal) : failed.Emit(refusal);
  }
  SetJob(Job{label});
  stop_job_ = {};
  const client::OnProgress report =
      [this, label = std::move(label),
       post = WhileAttached()](const v1::Progress& progress) {
        post([this, job = Job{label, progress.done(), progress.total()}] {
          SetJob(job);
        });
        return true;
      };
  const Call work = [call = std::move(call), report,
                     stop =
                         stop_job_.get_token()](const client::Client& server) {
    return call(server.Until(stop), report);
  };
  const Done finish = [this,
                       done = std::move(done)](const absl::Status& status) {
    SetJob(std::nullopt);
    if (done) return done(status);
    if (!status.ok() && !absl::IsCancelled(status)) failed.Emit(status);
  };
  Send([](const client::Client& /*server*/) { return absl::OkStatus(); },
       [this, work, finish](const absl::Status& /*status*/) {
         Queue(&Lanes::work, "", work, finish);
       });
}

void Remote::CancelWork() { stop_job_.request_stop(); }

bool Remote::changes_pending() const {
  return lanes_ != nullptr && (holds_ > 0 || !lanes_->changes.idle());
}

void Remote::Queue(Lane Lanes::*lane, std::string key, Call call, Done done) {
  if (!done) {
    done = [this](const absl::Status& status) {
      if (!status.ok()) failed.Emit(status);
    };
  }
  if (lanes_ == nullptr) {
    return done(Unavailable("the editor is not connected to a server"));
  }
  (*lanes_.*lane)
      .Add(std::move(key),
           [call = std::move(call), done = std::move(done),
            server = lanes_->client, post = WhileAttached()]() mutable {
             const absl::Status status = call(server);
             post([done = std::move(done), status] { done(status); });
           });
}

Post Remote::WhileAttached() const {
  return [post = post_,
          attached = std::weak_ptr(lanes_)](std::function<void()> work) {
    post([attached, work = std::move(work)] {
      if (!attached.expired()) work();
    });
  };
}

void Remote::SetJob(std::optional<Job> job) {
  job_ = std::move(job);
  job_changed.Emit();
}

}  // namespace retake::model
