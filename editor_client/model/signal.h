#ifndef EDITOR_CLIENT_MODEL_SIGNAL_H_
#define EDITOR_CLIENT_MODEL_SIGNAL_H_

#include <functional>
#include <memory>
#include <utility>
#include <vector>

namespace retake::model {

// Ends the subscriptions made through it when it is destroyed.
class Subscriptions {
 public:
  void Keep(std::shared_ptr<void> listener) {
    listeners_.push_back(std::move(listener));
  }

 private:
  std::vector<std::shared_ptr<void>> listeners_;
};

// Tells listeners of something, on the window's thread, in the order in which
// they subscribed.
template <typename... Args>
class Signal {
 public:
  using Listener = std::function<void(const Args&...)>;

  void Subscribe(Subscriptions& owner, Listener listener) const {
    std::erase_if(listeners_, [](const auto& old) { return old.expired(); });
    auto kept = std::make_shared<Listener>(std::move(listener));
    listeners_.push_back(kept);
    owner.Keep(std::move(kept));
  }

  void Emit(const Args&... args) const {
    // A listener may subscribe others.
    for (const auto& weak : std::vector(listeners_)) {
      if (const auto listener = weak.lock()) (*listener)(args...);
    }
  }

 private:
  mutable std::vector<std::weak_ptr<Listener>> listeners_;
};

// Runs work later on the window's thread. Safe to call from any thread.
using Post = std::function<void(std::function<void()>)>;

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_SIGNAL_H_
