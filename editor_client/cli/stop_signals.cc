#include "editor_client/cli/stop_signals.h"

#include <semaphore.h>

namespace retake::cli {
namespace {

// Posting to it is all that a signal handler may safely do.
sem_t signalled;

}  // namespace

StopSignals::StopSignals() {
  sem_init(&signalled, 0, 0);
  relay_ = std::thread([this] {
    while (sem_wait(&signalled) != 0) {
    }
    stop_.request_stop();
  });
  struct sigaction post = {};
  post.sa_handler = [](int) { sem_post(&signalled); };
  post.sa_flags = SA_RESETHAND | SA_RESTART;
  for (size_t i = 0; i < kSignals.size(); ++i)
    sigaction(kSignals[i], &post, &before_[i]);
}

StopSignals::~StopSignals() {
  for (size_t i = 0; i < kSignals.size(); ++i)
    sigaction(kSignals[i], &before_[i], nullptr);
  sem_post(&signalled);
  relay_.join();
  sem_destroy(&signalled);
}

}  // namespace retake::cli
